// One function for each screen: it takes the kiosk's state and fills the stage.

import { $, element, fill, icon } from "../dom.js";
import { chart } from "./chart.js";
import { learn, word } from "./drills.js";
import { lessons, path, reward, sitting } from "./lessons.js";
import { showFeedback, showRing, whyUnseen } from "./parts.js";
import { read } from "./read.js";
import { t } from "./text.js";

function spell(state) {
  const { text, view, direction } = state;
  const [symbol, sentence] = whyUnseen(state) ?? ["hand", t("raise_hand")];
  showRing(view.guess, view.hold);
  fill($("text"), text, () => text);
  $("text").style.setProperty("--letters", text.length + 1);
  fill($("prompt"), [!text, sentence], () => !text && [icon(symbol), sentence]);
  if ($("line").dir !== direction) $("line").dir = direction;
  $("text").classList.toggle("in-word", view.in_word);
}

function start(state) {
  spell(state);
  fill($("teacher"), [state.teacher_url, state.language], () =>
    element(
      "a",
      { href: "/teacher?kiosk" },
      state.teacher_url ? element("img", { src: `/api/teacher-code?${state.teacher_url}`, alt: state.teacher_url }) : icon("teacher"),
      t("teacher"),
    ),
  );
}

function teach(state) {
  const { phase, countdown, label, hold, hand, cut_off: isCutOff } = state.view;
  showRing(phase === "ready" ? String(countdown) : label, hold);
  const [kind, symbol] = { saved: ["right", "check"], failed: ["wrong", "warning"] }[phase] ?? ["neutral", "record"];
  const obstacle = phase === "recording" && (hand ? isCutOff && "cut_off" : "show_hand");
  if (kind === "neutral" && state.fault) showFeedback(kind, ...whyUnseen(state));
  else showFeedback(kind, symbol, t(obstacle || phase));
}

export const SCREENS = { start, spell, learn, word, read, chart, teach, lessons, path, sitting, reward };
