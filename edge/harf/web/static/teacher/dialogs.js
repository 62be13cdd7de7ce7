// What covers the page until it is over. The browser's own confirm() has buttons in the browser's language.

import { element } from "../dom.js";
import { button, row } from "./widgets.js";

function openDialog(heading, ...children) {
  const dialog = element("dialog", {}, heading, ...children);
  heading.id = "dialog-heading";
  dialog.setAttribute("aria-labelledby", heading.id);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Whether the teacher agrees. `verb` names the button that does, and the focus starts on the other. */
export function ask(question, verb, ...details) {
  const agree = Object.assign(button(verb, "check", () => dialog.close("yes"), "warning"), { name: "agree" });
  const decline = Object.assign(button("cancel", "cross", () => dialog.close(), "quiet"), { name: "decline", autofocus: true });
  const dialog = openDialog(element("h2", {}, question), ...details, row(agree, decline));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/** Shows the camera under a sentence while `task` runs. Closing it sooner calls `onCancel`. */
export async function withLivePicture(task, onCancel = () => {}) {
  const sentence = element("h2", { ariaLive: "polite" });
  const bar = element("progress", { max: 1, value: 0 });
  const preview = element("img", { className: "preview", src: `/api/preview?${performance.now()}`, alt: "" });
  const dialog = openDialog(sentence, bar, preview, row(button("cancel", "cross", () => dialog.close(), "quiet")));
  bar.setAttribute("aria-labelledby", sentence.id);
  dialog.onclose = onCancel;
  try {
    return await task(dialog, (text, progress) => {
      sentence.textContent = text;
      bar.value = progress;
    });
  } finally {
    preview.removeAttribute("src"); // or the kiosk goes on encoding for it
    dialog.onclose = null;
    dialog.close();
  }
}
