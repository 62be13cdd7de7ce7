// Pieces that several screens show.

import { $, drawingAddress, element, fill, icon } from "../dom.js";
import { picture } from "../lessons.js";
import { t } from "./text.js";

const RULER_FONT = "bold 100px Plex";
const TILES_IN_ONE_ROW = 7;
const ruler = document.createElement("canvas").getContext("2d");

export function showRing(label, hold) {
  fill($("ring"), label, () => (label ? fitted(element("bdi", {}, label)) : element("bdi", {}, icon("hand"))));
  $("ring").style.setProperty("--hold", hold);
}

/** Every kind has its own icon as well as its colour, for pupils who cannot read or tell colours apart. */
export function showFeedback(kind, symbol, sentence, { sign, more, hold = 0 } = {}) {
  $("feedback").dataset.kind = kind;
  $("feedback").style.setProperty("--hold", hold);
  fill($("feedback"), [symbol, sentence, sign, more], () => [
    icon(symbol),
    element("span", {}, sentence),
    sign && fitted(element("bdi", { className: "seen" }, sign)),
    more && element("span", {}, more),
  ]);
}

export function drawing(state, sign, options = {}) {
  const src = drawingAddress({ sign, hand: state.hand, turn: state.turn, v: state.drawings, ...options });
  return element("img", { src, alt: sign, draggable: false });
}

/** Each side hides some fingers. */
export function otherSide(state, sign, finger = "") {
  const small = drawing(state, sign, { finger, size: "small", turn: state.turn === "own" ? "mirror" : "own" });
  return Object.assign(small, { className: `other-side ${state.hand}-hand` });
}

/** It has no text of its own, since its word is always beside it. */
export function wordPicture(name) {
  return name && picture(name, "word-picture");
}

/** Tells the style sheet how wide the text is, so that it can shrink to fit. Letters differ fivefold. */
export function fitted(node) {
  document.fonts.load(RULER_FONT).then(() => {
    ruler.font = RULER_FONT;
    node.style.setProperty("--ems", ruler.measureText(node.textContent).width / 100);
  });
  return node;
}

/** A long word takes more rows, and a number runs from left to right in any alphabet. */
export function tileRow(letters, direction, build) {
  const isNumber = letters.every(({ written }) => /^\p{Nd}+$/u.test(written));
  const row = element("span", { className: "tiles", dir: isNumber ? "ltr" : direction }, ...letters.map(build));
  const rows = Math.ceil(Math.sqrt(letters.length / TILES_IN_ONE_ROW));
  row.style.setProperty("--rows", rows);
  row.style.setProperty("--columns", Math.ceil(letters.length / rows));
  return row;
}

/** What to say in place of "sign this" while no pupil's hand can be read: an icon and a sentence. */
export function whyUnseen({ fault, demo }) {
  if (fault) return ["camera_off", t("unseen")];
  return demo ? ["read", t("watch_demo")] : null;
}

export function tile({ written, mark, ask_teacher: askTeacher }, ...more) {
  const badge = { right: "check", skipped: "skip" }[mark];
  const node = element("span", { className: `tile ${mark ?? ""}` }, ...more, element("b", {}, written));
  if (written === " ") node.style.visibility = "hidden"; // a gap between the words of a phrase
  if (badge) node.append(icon(badge, "badge"));
  if (askTeacher) {
    node.title = t("ask_teacher");
    node.append(icon("person", "badge ask"));
  }
  return node;
}

export function showNoWords() {
  fill($("strip"), null, () => []);
  fill($("card"), "no words", () => icon("teacher", "large"));
  showFeedback("neutral", "words", t("no_words"));
}
