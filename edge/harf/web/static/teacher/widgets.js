import { element, icon } from "../dom.js";
import { t } from "./text.js";

export const card = (title, ...children) => element("section", {}, element("h2", {}, t(title)), ...children);
export const help = (key) => element("p", { className: "help" }, t(key));
export const row = (...children) => element("div", { className: "row" }, ...children);
export const labelled = (text, control, className = "field") => element("label", { className }, element("span", {}, text), control);

/** Keeps a word or a sign from reordering the sentence around it. */
export const isolated = (text) => `\u2068${text}\u2069`;

/** Remove its `src` when done, or the kiosk goes on encoding for it. */
export const livePicture = () => element("img", { className: "preview", src: `/api/preview?${performance.now()}`, alt: "" });

export function button(name, symbol, onclick, className = "") {
  return element("button", { type: onclick ? "button" : "submit", name, className, onclick }, icon(symbol), t(name));
}

export function form(onSubmit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    return onSubmit();
  };
  return element("form", { onsubmit }, ...children);
}

export function download(name, path) {
  return element("a", { className: "button", href: `/api/teacher/${path}`, download: "" }, icon("download"), t(name));
}

export function filePicker(name, accept, onFile) {
  const input = element("input", { type: "file", name, accept, hidden: true });
  input.onchange = () => {
    const [file] = input.files;
    input.value = "";
    return file && Promise.resolve(file).then(onFile);
  };
  return element("span", {}, button(name, "upload", () => input.click(), "quiet"), input);
}

/** Calls `task` again and again for as long as `node` is on the page. */
export async function repeatWhileShown(node, milliseconds, task) {
  do {
    if ((await task()) === false) return;
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
  } while (node.isConnected);
}
