import { element, icon } from "../dom.js";
import { Refused, checkSize, saveFile } from "./api.js";
import { t } from "./text.js";

const NAMED_WORDS = 8;

export const card = (title, ...children) => element("section", {}, element("h2", {}, t(title)), ...children);
export const help = (key) => element("p", { className: "help" }, t(key));
export const row = (...children) => element("div", { className: "row" }, ...children);
export const labelled = (text, control, className = "field") => element("label", { className }, element("span", {}, text), control);

/** Keeps a word or a sign from reordering the sentence around it. */
export const isolated = (text) => `\u2068${text}\u2069`;

export function someOf(words) {
  const named = isolated(words.slice(0, NAMED_WORDS).join("، "));
  return words.length > NAMED_WORDS ? t("and_more", { words: named, count: words.length - NAMED_WORDS }) : named;
}

/** Runs `action` unless this control's last one is still running. Disabling it would lose the focus. */
export async function whileBusy(control, action) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await action();
  } finally {
    control.ariaBusy = null;
  }
}

export function button(name, symbol, action, className = "") {
  const node = element("button", { type: action ? "button" : "submit", name, className }, icon(symbol), t(name));
  if (action) node.onclick = () => whileBusy(node, action);
  return node;
}

/** Switches, radio buttons or a menu. They keep a new state only if `save` neither fails nor gives false. */
export function savedOnChange(save, ...children) {
  const node = element("form", {}, ...children);
  node.onclick = ({ target }) => !(node.ariaBusy && target.matches("input")); // false takes the tick back
  node.onchange = ({ target }) =>
    whileBusy(node, async () => {
      let isSaved = false;
      try {
        isSaved = (await save(target)) !== false;
      } finally {
        if (isSaved) keepAsDefaults(node);
        else node.reset();
      }
    });
  return node;
}

function keepAsDefaults(node) {
  for (const box of node.querySelectorAll("input")) box.defaultChecked = box.checked;
  for (const option of node.querySelectorAll("option")) option.defaultSelected = option.selected;
}

export function form(onSubmit, ...children) {
  const node = element("form", { noValidate: true }, ...children);
  node.onsubmit = (event) => {
    event.preventDefault();
    return whileBusy(node, () => {
      checkFields(node);
      return onSubmit();
    });
  };
  return node;
}

/** The browser would complain in its own language. */
function checkFields(node) {
  const field = node.querySelector(":is(input, textarea):invalid");
  if (!field) return;
  field.focus();
  const { valueMissing, tooShort } = field.validity;
  const sentence = valueMissing ? "fill_in" : tooShort ? "too_short" : "out_of_range";
  throw new Refused(`${field.labels[0].firstChild.textContent}: ${t(sentence, { least: field.minLength, low: field.min, high: field.max })}`);
}

export const download = (name, path) => button(name, "download", () => saveFile(path));

export function filePicker(name, accept, mostBytes, onFile) {
  const input = element("input", { type: "file", name, accept, hidden: true });
  const picker = button(name, "upload", () => input.click(), "quiet");
  input.onchange = async () => {
    const [file] = input.files;
    input.value = "";
    if (!file) return;
    checkSize(file, mostBytes);
    await whileBusy(picker, () => onFile(file));
  };
  return element("span", {}, picker, input);
}
