// Touch and keys. Each only sends an action: the kiosk decides what it means.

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

const DOUBLE_PRESS = { milliseconds: 500, pixels: 40 };

let targets = [];
let focus = null;
let lastPress = null;
let sending = Promise.resolve();

export function noteOffer(state) {
  if (state.focus !== focus && state.focus !== null) dropTabFrame();
  ({ targets, focus } = state);
}

/** One after another, so that quick presses arrive in order. */
export function act(action, more = {}) {
  const body = JSON.stringify({ action, ...more });
  sending = sending.then(() => fetch("/api/action", { method: "POST", body }).catch(() => {}));
}

export function tap({ clientX: x, clientY: y, timeStamp: time, detail: clicks }, action, more) {
  const isByKey = clicks === 0;
  if (isByKey || !isEcho({ x, y, time })) act(action, more);
}

/** The second half of a double press must neither act again nor take what has come under the finger. */
function isEcho(press) {
  const { x = 0, y = 0, key, time } = press;
  const isSame = lastPress && key === lastPress.key && Math.hypot(x - lastPress.x, y - lastPress.y) < DOUBLE_PRESS.pixels;
  if (isSame && time - lastPress.time < DOUBLE_PRESS.milliseconds) return true;
  lastPress = { x, y, key, time };
  return false;
}

/** By physical key, so that it works the same on an Arabic layout. */
function actionOf({ code, timeStamp: time }) {
  const digit = /^(?:Digit|Numpad)([1-6])$/.exec(code)?.[1];
  if (digit) return !isEcho({ key: digit, time }) && targets.find(({ slot }) => slot === digit - 1)?.action;
  const side = { ArrowLeft: "left", ArrowRight: "right" }[code];
  if (!side) return KEYS[code];
  if (targets.some(({ action }) => action === side)) return side;
  return (side === "left") === (t.language === "ar") ? "next" : "previous";
}

/** Tab has the browser's own frame, which hides the kiosk's for as long as it is there. */
function dropTabFrame() {
  document.activeElement.blur();
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.repeat) return event.preventDefault();
  const action = actionOf(event);
  const isForTabFrame = (action === "choose" || action === "space") && event.target.matches("button, a");
  if (!action || isForTabFrame) return;
  event.preventDefault();
  dropTabFrame();
  act(action);
});
addEventListener("mousedown", (event) => {
  event.preventDefault(); // or Enter would press whatever was touched last
  dropTabFrame();
});
addEventListener("contextmenu", (event) => event.preventDefault());
