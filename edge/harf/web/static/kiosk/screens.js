// One function for each screen: it takes the kiosk's state and fills the stage.

import { $, element, fill, icon } from "../dom.js";
import { tap } from "./controls.js";
import { learn, word } from "./drills.js";
import { drawing, showFeedback, showRing, sized } from "./parts.js";
import { read } from "./read.js";
import { t } from "./text.js";

function spell({ text, view, direction, language }) {
  showRing(view.guess, view.hold);
  fill($("text"), text, () => text);
  $("text").style.setProperty("--letters", text.length + 1);
  fill($("prompt"), [!text, language], () => !text && [icon("hand"), t("raise_hand")]);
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

function chart(state) {
  const { signs, place } = state.view;
  $("chart").dir = state.direction;
  fill($("chart"), [signs, state.hand, state.drawings], () =>
    signs.map((sign) =>
      element(
        "button",
        { onclick: (event) => tap(event, "practise", { sign }) },
        drawing(state, sign, { size: "small", turn: "mirror" }), // from behind, several signs look alike
        sized(element("bdi", {}, sign)),
      ),
    ),
  );
  const chosen = $("chart").children[place];
  if (!chosen || chosen.className) return;
  $("chart").querySelector(".chosen")?.removeAttribute("class");
  chosen.className = "chosen";
  chosen.scrollIntoView({ block: "nearest" });
}

function teach({ view: { phase, countdown, label, hold, hand, cut_off: isCutOff } }) {
  showRing(phase === "ready" ? String(countdown) : label, hold);
  const [kind, symbol] = { saved: ["right", "check"], failed: ["wrong", "warning"] }[phase] ?? ["neutral", "record"];
  const obstacle = phase === "recording" && (hand ? isCutOff && "cut_off" : "show_hand");
  showFeedback(kind, symbol, t(obstacle || phase));
}

export const SCREENS = { start, spell, learn, word, read, chart, teach };
