// The two screens on which the pupil is asked for a sign.

import { $, element, fill, icon } from "../dom.js";
import { stars } from "../lessons.js";
import { drawing, fitted, otherSide, showFeedback, showNoWords, tile, tileRow, whyUnseen, wordPicture } from "./parts.js";
import { t } from "./text.js";

/** A correction with no finger to colour is shown as a picture too, for pupils who cannot read. */
const CORRECTION_ICONS = { whole_hand: "hint", turned: "turn", again: "replay" };

export function learn(state) {
  const { sign, name, stars: won, round } = state.view;
  fill($("strip"), [sign, won, state.language], () => [
    fitted(element("bdi", { className: "asked" }, sign)),
    state.language === "en" && name && element("span", { className: "name" }, name),
    stars(won, round),
  ]);
  showCard(state, state.view.drawn);
  showVerdict(state, won === round ? "round_done" : "well_done", state.view.drawn ? "copy" : "sign_letter");
}

export function oneSign(state) {
  const { single, number, sign, hint, drawn } = state.view;
  // ١ is drawn much like ا, and a pupil may not know the digits yet.
  const counters = () => element("span", { className: "counters" }, ...Array.from({ length: number }, () => element("i")));
  fill($("strip"), [single, number], () => [fitted(element("bdi", { className: "asked" }, single)), number && counters()]);
  if (sign) showCard(state, hint && drawn);
  else fill($("card"), "right", () => finished(true));
  showVerdict(state, "well_done", hint && drawn ? "copy" : number ? "sign_number" : "sign_letter");
}

export function word(state) {
  const { word: written, picture, letters, hint, drawn, verdict } = state.view;
  if (!written) return showNoWords();
  fill($("strip"), [letters, picture, state.language], () => [
    wordPicture(picture),
    fitted(element("bdi", { className: "asked whole" }, written)),
    tileRow(letters, state.direction, (letter) => tile(letter)),
  ]);
  const now = letters.find(({ mark }) => mark === "now");
  if (now) showCard(state, hint && drawn, now.written);
  else fill($("card"), [verdict, picture], () => finished(verdict === "right", picture));
  const mustAsk = now ? now.ask_teacher : letters.some((letter) => letter.ask_teacher);
  const ending = verdict === "right" ? ["right", "check", t("well_done")] : ["neutral", "word", t("word_skipped")];
  if (!now) showFeedback(...ending, { more: mustAsk && t("ask_about_marked") });
  else if (mustAsk && !verdict && !state.view.correction) showFeedback("neutral", "person", t("ask_teacher"), { hold: state.view.hold });
  else showVerdict(state, "well_done", hint && drawn ? "copy" : "sign_letter");
}

function finished(isRight, picture) {
  if (picture) return [wordPicture(picture), isRight && icon("star", "cheer won")];
  return isRight ? icon("star", "large won") : icon("skip", "large arrow");
}

function showCard(state, drawn, written = state.view.sign) {
  const { sign, finger, correction, verdict } = state.view;
  const right = verdict === "right";
  fill($("card"), [sign, written, drawn, finger, correction, right, state.hand, state.turn, state.drawings], () => [
    drawn ? drawing(state, sign, { finger: finger ?? "" }) : fitted(element("bdi", { className: "large" }, written)),
    drawn && otherSide(state, sign, finger ?? ""),
    right && icon("star", "cheer won"),
    correction in CORRECTION_ICONS && icon(CORRECTION_ICONS[correction], "correction"),
  ]);
}

function showVerdict(state, praise, instruction) {
  const { verdict, seen, finger, correction, hold } = state.view;
  const more = t(finger ?? (["whole_hand", "turned"].includes(correction) ? correction : "try_again"));
  if (verdict === "right") showFeedback("right", "check", t(praise));
  else if (whyUnseen(state)) showFeedback("neutral", ...whyUnseen(state));
  else if (hold > 0) showFeedback("neutral", "hand", t("keep_still"), { hold });
  else if (correction === "turned") showFeedback("unsure", CORRECTION_ICONS.turned, more);
  else if (verdict === "wrong") showFeedback("wrong", "replay", t("wrong"), { sign: seen, more });
  else if (verdict === "unsure") showFeedback("unsure", "unsure", t("unsure"), { more });
  else if (correction) showFeedback("neutral", CORRECTION_ICONS.again, more);
  else showFeedback("neutral", "hand", t(instruction));
}
