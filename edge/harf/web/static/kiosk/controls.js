// Touch, keys and the dwelling hand's pointer. Each only sends an action: the kiosk decides what it means.

import { $, element, fill, icon } from "../dom.js";
import { t } from "./text.js";

const KEYS = {
  Backspace: "undo",
  Space: "space",
  Delete: "clear",
  Escape: "start",
  Home: "start",
  KeyL: "language",
  ArrowUp: "previous",
  ArrowDown: "next",
  Enter: "choose",
  NumpadEnter: "choose",
};

const DOUBLE_TAP = { milliseconds: 500, pixels: 40 };

let targets = [];
let focus = null;
let lastKey = null;
let lastTap = null;
let sending = Promise.resolve();

/** One after another, so that quick presses arrive in order. */
export function act(action, more = {}) {
  const body = JSON.stringify({ action, ...more });
  sending = sending.then(() => fetch("/api/action", { method: "POST", body }).catch(() => {}));
}

/** The second half of a double tap must not choose whatever the next screen has put under the finger. */
export function tap({ clientX: x, clientY: y, timeStamp: time, detail: clicks }, action, more) {
  const isEcho =
    clicks > 0 &&
    lastTap?.action !== action &&
    time - lastTap?.time < DOUBLE_TAP.milliseconds &&
    Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP.pixels;
  if (isEcho) return;
  lastTap = { x, y, time, action };
  act(action, more);
}

export function showControls(state) {
  ({ targets, focus } = state);
  const { hand, turn, language, view } = state;
  const looks = [targets, hand, turn, language, view.marks, view.speed];
  const buttons = (onEdge) => targets.filter(({ slot }) => (slot !== null) === onEdge).map((target) => button(target, state));
  fill($("targets"), looks, () => buttons(true));
  fill($("edits"), looks, () => buttons(false));
  for (const node of document.querySelectorAll(".target")) {
    const dwelling = state.dwell !== null && node.dataset.slot === String(state.dwell.slot);
    node.classList.toggle("focused", dwelling || node.dataset.action === state.focus);
    node.style.setProperty("--dwell", dwelling ? state.dwell.progress : 0);
  }
  $("pointer").hidden = state.pointer === null;
  if (state.pointer) $("pointer").style.translate = `${state.pointer[0] * 100}vw ${state.pointer[1] * 100}vh`;
}

function button({ action, slot, text }, state) {
  const node = element("button", { className: "target", dataset: { action, slot }, onclick: (event) => tap(event, action) });
  const mark = state.view.marks?.[action];
  if (text !== null) {
    node.classList.add("pick", mark ?? "open");
    node.style.setProperty("--letters", Math.max(text.length, 4));
    node.append(element("bdi", {}, text), mark ? icon(mark === "right" ? "check" : "cross") : "");
    return node;
  }
  const setting = { hand: state.hand, turn: state.turn }[action];
  node.append(icon(action, setting), element("span", {}, t(setting ? `${action}_${setting}` : action)));
  if (action === "speed") node.append(dots(state.view.speed, state.view.speeds));
  return node;
}

function dots(lit, count) {
  const all = Array.from({ length: count }, (_, place) => element("i", { className: place < lit ? "lit" : "" }));
  return element("span", { className: "dots" }, ...all);
}

/** By physical key, so that it works the same on an Arabic layout. */
function actionOf({ code }) {
  const digit = /^(?:Digit|Numpad)([1-6])$/.exec(code);
  if (digit) return targets.find(({ slot }) => slot === digit[1] - 1)?.action;
  const side = { ArrowLeft: "left", ArrowRight: "right" }[code];
  const offers = (wanted) => targets.some(({ action }) => action === wanted);
  const isOnChart = offers("practise") && (focus === null || lastKey === "left" || lastKey === "right");
  if (!side) return KEYS[code] === "choose" && isOnChart ? "practise" : KEYS[code];
  if (offers(side)) return side;
  return (side === "left") === (t.language === "ar") ? "next" : "previous";
}

let tabbing = false;
addEventListener("pointerdown", () => (tabbing = false));
addEventListener("keydown", (event) => {
  if (event.code === "Tab") tabbing = true;
  const action = actionOf(event);
  if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
  if (KEYS[event.code] === "choose" && tabbing && event.target.matches("button, a")) return;
  tabbing = false;
  lastKey = action;
  event.preventDefault();
  act(action);
});
// Releasing Space would also press whichever button was touched last.
addEventListener("keyup", (event) => event.code === "Space" && event.preventDefault());
addEventListener("contextmenu", (event) => event.preventDefault());
$("pointer").append(icon("hand"));
