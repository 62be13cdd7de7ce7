// Building blocks for both pages. Text only ever enters a page as text nodes, never as markup.

import locales from "/locales.js";

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const { dataset, ...rest } = properties;
  const node = Object.assign(document.createElement(tag), rest);
  Object.assign(node.dataset, dataset);
  node.append(...children.filter(Boolean));
  return node;
}

export const icon = (name, className = "") => sprite(`icons.svg#${name}`, `icon ${className}`);

export function sprite(address, className) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = svg.appendChild(document.createElementNS(svg.namespaceURI, "use"));
  use.setAttribute("href", `/static/${address}`);
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  return svg;
}

const shown = new WeakMap();

/** Rebuilds a node's children only when `value` has changed: every repaint costs the board time. */
export function fill(node, value, build) {
  const key = JSON.stringify(value);
  if (shown.get(node) === key) return;
  shown.set(node, key);
  node.replaceChildren(...[build()].flat().filter(Boolean));
}

/** Words one section of the locales. `{name}` stands for a value. */
export function translator(section) {
  const translate = (key, values = {}, language = translate.language) =>
    locales[language][section][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  translate.use = (language) => {
    if (language === translate.language) return;
    translate.language = document.documentElement.lang = language;
    document.documentElement.dir = language === "ar" ? "rtl" : "ltr";
    for (const node of document.querySelectorAll("[data-text]")) node.textContent = translate(node.dataset.text);
  };
  return translate;
}

export function drawingAddress(options) {
  return `/api/drawing?${new URLSearchParams(options)}`;
}
