// Requests to the kiosk, and the one place where their outcome is shown.

import { $ } from "../dom.js";
import { t } from "./text.js";

const SHOWN_MILLISECONDS = 3000;
const FAILURES = { 401: "sign_in_again", 404: "out_of_date", 409: "out_of_date" };

let hiding;

class Refused extends Error {}

export function say(sentence, kind = "good") {
  clearTimeout(hiding);
  Object.assign($("message"), { textContent: sentence, className: kind, hidden: false });
  if (kind === "good") hiding = setTimeout(hush, SHOWN_MILLISECONDS);
}

export function hush() {
  $("message").hidden = true;
}

/** A Blob is sent as it is, and anything else as JSON. */
export async function request(method, path, content) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  const response = await fetch(`/api/teacher/${path}`, { method, body }).catch(() => {
    throw new Refused(t("no_answer"));
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  if (response.status === 401 && !answer.wording) dispatchEvent(new Event("signed-out"));
  throw new Refused(answer.wording?.[t.language] ?? t(FAILURES[response.status] ?? "failed", { status: response.status }));
}

export const redraw = () => dispatchEvent(new Event("changed"));

/** Makes a change, and shows the page afresh whether or not the kiosk took it. */
export async function change(method, path, content, done = "saved") {
  try {
    const answer = await request(method, path, content);
    say(t(done));
    return answer;
  } finally {
    redraw();
  }
}

export function checkSize(file, megabytes) {
  const size = megabytes < 1 ? t("kilobytes", { count: megabytes * 1024 }) : t("megabytes", { count: megabytes });
  if (file.size > megabytes * 2 ** 20) throw new Refused(t("too_large", { size }));
  return file;
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  say(event.reason.message, "bad");
});
$("message").onclick = hush;
