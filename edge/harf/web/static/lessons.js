// How both pages show a pupil and a lesson. Neither needs reading.

import { element, icon, translator } from "./dom.js";

const nameOfPicture = translator("pupils");
const kioskWords = translator("kiosk");

export const pupilName = (picture) => nameOfPicture(picture, {}, document.documentElement.lang);

export function picture(name, className, alt = "") {
  return element("img", { className, src: `/api/pictures/${name}`, alt, draggable: false });
}

export const pupilPicture = (name) => picture(name, "pupil-picture", pupilName(name));

export function stars(won, count) {
  const all = Array.from({ length: count }, (_, place) => icon("star", place < won ? "won" : ""));
  const ariaLabel = kioskWords("stars_won", { won, count }, document.documentElement.lang);
  return element("span", { className: "stars", role: "img", ariaLabel }, ...all);
}

/** Its signs, up to `most` of them, or else which words it has. */
export function lessonTitle({ kind, signs, level, word_list: list }, most = Infinity) {
  const shown = signs.length > most ? [...signs.slice(0, most - 2), "…"] : signs;
  const title = shown.join(" ") || list || kioskWords("words_of_level", { level }, document.documentElement.lang);
  return element("bdi", { dir: kind === "numbers" ? "rtl" : "auto" }, title);
}
