// Read a word: plays the kiosk's cached pictures of the drawn hand.

import { $, element, fill, icon } from "../dom.js";
import { act } from "./controls.js";
import { drawing, showFeedback, showNoWords, tile } from "./parts.js";
import { t } from "./text.js";

let cached = { key: null, frames: [] };

export function read(state) {
  const { signs, letters, verdict, marks, plays, letters_per_second: speed } = state.view;
  if (!signs) return showNoWords();
  if (verdict) {
    $("card").style.setProperty("--tiles", letters.length);
    const pictured = (letter) => tile(letter, letter.sign && drawing(state, letter.sign, { size: "small", turn: "mirror", hand: "left" }));
    fill($("card"), letters, () => element("span", { className: "tiles", dir: state.direction }, ...letters.map(pictured)));
    const mustAsk = letters.some((letter) => letter.ask_teacher);
    return showFeedback("right", "check", t("well_done"), { more: mustAsk && t("ask_about_marked") });
  }
  const key = JSON.stringify([signs, speed, state.drawings]);
  fill($("card"), [key, plays], () => {
    const screen = element("img", { alt: "", hidden: true });
    play(screen, key);
    return screen;
  });
  if (Object.keys(marks).length) showFeedback("unsure", "replay", t("watch_again"));
  else showFeedback("neutral", "read", t("which_word"));
}

async function play(screen, key) {
  if (cached.key !== key) {
    const response = await fetch("/api/spelling").catch(() => null);
    const frames = response?.ok ? await response.json() : [];
    if (!screen.isConnected) return;
    cached = { key: frames.length ? key : null, frames };
  }
  const began = performance.now();
  for (const { time, picture } of cached.frames) {
    await new Promise((resolve) => setTimeout(resolve, began + time * 1000 - performance.now()));
    if (!screen.isConnected) return;
    Object.assign(screen, { src: picture, hidden: false });
  }
  screen.replaceWith(element("button", { className: "again", ariaLabel: t("replay"), onclick: () => act("replay") }, icon("replay")));
}
