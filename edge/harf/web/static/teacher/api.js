// Requests to the kiosk, and the one place where their outcome is shown.

import { $ } from "../dom.js";
import { t } from "./text.js";

const SHOWN_MILLISECONDS = 3000;
const PATIENCE_MILLISECONDS = 20_000;
const SLOW_PATHS = /^(bundle|erase|camera-check)/; // a Jetson takes minutes to load a model
const FAILURES = { 401: "sign_in_again", 403: "phones_off", 404: "out_of_date", 409: "out_of_date" };

let hiding;

export class Refused extends Error {
  /** `status` is 0 where the kiosk did not answer. */
  constructor(sentence, status) {
    super(sentence);
    this.status = status;
  }
}

export function say(sentence, kind = "good") {
  clearTimeout(hiding);
  Object.assign($("message"), { textContent: sentence, className: kind, hidden: false });
  if (kind === "good") hiding = setTimeout(hush, SHOWN_MILLISECONDS);
}

export function hush() {
  $("message").hidden = true;
}

export const redraw = () => dispatchEvent(new Event("changed"));

function unanswered() {
  throw new Refused(t("no_answer"), 0);
}

/** A Blob is sent as it is, and anything else as JSON. */
async function send(method, path, content) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  const signal = content instanceof Blob || SLOW_PATHS.test(path) ? null : AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await fetch(`/api/teacher/${path}`, { method, body, signal }).catch(unanswered);
  if (response.ok) return response;
  const { status } = response;
  const { wording } = await response.json().catch(() => ({}));
  if (status === 401 && !wording) redraw();
  throw new Refused(wording?.[t.language] ?? t(FAILURES[status] ?? "failed", { status }), status);
}

export async function request(method, path, content) {
  return (await send(method, path, content)).json().catch(unanswered);
}

/** Fetched and not linked to, since a browser says nothing of a link that is refused. */
export async function saveFile(path) {
  const response = await send("GET", path);
  const href = URL.createObjectURL(await response.blob().catch(unanswered));
  const [, download] = response.headers.get("Content-Disposition").split("filename=");
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MILLISECONDS);
}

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

/** Gives `show` each answer, until it returns false or `node` leaves the page. It outlasts a gap in the network. */
export async function poll(path, node, milliseconds, show) {
  let isCutOff = false;
  while (true) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    if (!node.isConnected) return;
    try {
      const answer = await request("GET", path);
      if (isCutOff) hush();
      isCutOff = false;
      if (show(answer) === false) return;
    } catch (error) {
      if (error.status === 401) throw new Refused(t("signed_out"), error.status);
      if (error.status !== 0) throw error;
      if (node.isConnected) say(error.message, "bad");
      isCutOff = true;
    }
  }
}

export function checkSize(file, mostBytes) {
  if (file.size > mostBytes) throw new Refused(t("too_large", { size: t("megabytes", { count: mostBytes / 2 ** 20 }) }));
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  say(event.reason.message, "bad");
});
$("message").onclick = hush;
