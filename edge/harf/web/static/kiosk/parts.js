// Pieces that several screens show.

import { $, drawingAddress, element, fill, icon } from "../dom.js";
import { t } from "./text.js";

export function showRing(label, hold) {
  fill($("ring"), label, () => element("bdi", {}, label || icon("hand")));
  $("ring").style.setProperty("--hold", hold);
  $("ring").style.setProperty("--letters", Math.max(label?.length ?? 0, 1.6));
}

/** Every kind has its own icon as well as its colour, for pupils who cannot read or tell colours apart. */
export function showFeedback(kind, symbol, sentence, { sign, more, hold = 0 } = {}) {
  $("feedback").dataset.kind = kind;
  $("feedback").style.setProperty("--hold", hold);
  fill($("feedback"), [symbol, sentence, sign, more], () => [
    icon(symbol),
    element("span", {}, sentence),
    sign && element("bdi", { className: "seen" }, sign),
    more && element("span", {}, more),
  ]);
}

export function drawing(state, sign, options = {}) {
  const src = drawingAddress({ sign, hand: state.hand, turn: state.turn, v: state.drawings, ...options });
  return element("img", { src, alt: sign, draggable: false });
}

/** Lets the style sheet shrink a taught sign's long name. */
export function sized(node) {
  node.style.setProperty("--letters", node.textContent.length);
  return node;
}

export function tile({ written, mark, ask_teacher: askTeacher }, ...more) {
  const badge = { right: "check", skipped: "skip" }[mark];
  const node = element("span", { className: `tile ${mark ?? ""}` }, ...more, element("b", {}, written));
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
