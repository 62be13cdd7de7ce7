// Read a word: plays the kiosk's cached pictures of the drawn hand.

import { $, element, fill, icon } from "../dom.js";
import { drawing, showFeedback, showNoWords, tile, tileRow, wordPicture } from "./parts.js";
import { t } from "./text.js";

const PAUSE_MILLISECONDS = 3000;

let cached = { key: null, frames: [] };

export function read(state) {
  const { signs, letters, verdict, marks, pictures, plays, letters_per_second: speed } = state.view;
  if (!signs) return showNoWords();
  if (verdict) {
    const pictured = (letter) => tile(letter, letter.sign && drawing(state, letter.sign, { size: "small", turn: "mirror", hand: "left" }));
    const answer = Object.keys(marks).find((pick) => marks[pick] === "right");
    fill($("card"), letters, () => [wordPicture(pictures[answer]), tileRow(letters, state.direction, pictured)]);
    const mustAsk = letters.some((letter) => letter.ask_teacher);
    return showFeedback("right", "check", t("well_done"), { more: mustAsk && t("ask_about_marked") });
  }
  const key = JSON.stringify([signs, speed, state.drawings]);
  fill($("card"), [key, plays], () => {
    const screen = element("img", { alt: "", hidden: true });
    repeat(screen, key);
    return [icon("unsure", "large pause"), screen];
  });
  if (Object.keys(marks).length) showFeedback("unsure", "replay", t("watch_again"));
  else showFeedback("neutral", "read", t("which_word"));
}

/** Until the screen changes, for a pupil who looked away, or has no button to press. */
async function repeat(screen, key) {
  do {
    const frames = await framesOf(key);
    const began = performance.now();
    for (const { time, picture } of frames) {
      await pause(began + time * 1000 - performance.now());
      if (!screen.isConnected) return;
      Object.assign(screen, { src: picture, hidden: false });
    }
    screen.hidden = true;
    await pause(PAUSE_MILLISECONDS);
  } while (screen.isConnected);
}

async function framesOf(key) {
  if (cached.key === key) return cached.frames;
  const asked = (cached = { key: null, frames: [] });
  const frames = await fetch("/api/spelling").then((response) => (response.ok ? response.json() : []), () => []);
  if (frames.length) Object.assign(asked, { key, frames });
  return frames;
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
