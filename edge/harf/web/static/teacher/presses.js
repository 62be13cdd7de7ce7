// A double tap or a held key is one press. Its repeat would land on whatever the first put in its place.

const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };
const MAY_REPEAT = ".keys, textarea, input:not([type='checkbox'], [type='radio'])";

let lastTap = null;
let isRepeatedTap = false;

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

export function ignoreRepeats() {
  // Safari counts a mouse's clicks, and not a finger's.
  addEventListener("pointerdown", (tap) => {
    const isSoon = lastTap && tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds;
    isRepeatedTap = isSoon && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP.pixels;
    lastTap = tap.pointerType === "touch" ? tap : null;
  });
  addEventListener("click", (event) => {
    const isRepeat = event.detail > 1 || (event.detail === 1 && isRepeatedTap);
    if (isRepeat && !event.target.closest(MAY_REPEAT)) swallow(event);
  }, { capture: true });
  addEventListener("keydown", (event) => {
    const presses = event.key === "Enter" ? !event.target.matches("textarea") : event.key === " " && !event.target.matches(MAY_REPEAT);
    if (event.repeat && presses) swallow(event);
  }, { capture: true });
}
