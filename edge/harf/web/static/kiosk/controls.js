// The choices on the screen, and the dwelling hand's pointer.

import { $, element, fill, icon } from "../dom.js";
import { tap } from "./input.js";
import { fitted, wordPicture } from "./parts.js";
import { t } from "./text.js";

const ICONS = { begin: "practise", onward: "practise" };

export function showControls(state) {
  const { targets, hand, turn, language, view, dwell, focus } = state;
  const looks = [targets, hand, turn, language, view.marks, view.speed, view.pictures];
  for (const place of ["targets", "edits", "corner"]) {
    fill($(place), looks, () => targets.filter((target) => placeOf(target) === place).map((target) => button(target, state)));
  }
  for (const node of document.querySelectorAll(".target")) {
    const dwelling = dwell !== null && node.dataset.slot === String(dwell.slot);
    node.classList.toggle("focused", node.dataset.action === focus);
    node.classList.toggle("dwelling", dwelling);
    node.style.setProperty("--dwell", dwelling ? dwell.progress : 0);
  }
  $("pointer").hidden = state.pointer === null;
  if (state.pointer) $("pointer").style.translate = `${state.pointer[0] * 100}vw ${state.pointer[1] * 100}vh`;
}

/** The rows of pupils' pictures are drawn by their own screen. */
function placeOf({ action, slot }) {
  if (slot === null) return action === "language" ? "corner" : "edits";
  return action.startsWith("row-") ? "board" : "targets";
}

function button({ action, slot, text }, state) {
  const node = element("button", { className: "target", dataset: { action, slot }, onclick: (event) => tap(event, action) });
  const { marks, pictures, speed, speeds } = state.view;
  if (text !== null) {
    const mark = marks[action];
    node.classList.add("pick", mark ?? "open");
    const parts = [wordPicture(pictures[action]), fitted(element("bdi", {}, text)), mark && icon(mark === "right" ? "check" : "cross")];
    node.append(...parts.filter(Boolean));
    return node;
  }
  const setting = { hand: state.hand, turn: state.turn }[action];
  node.append(icon(ICONS[action] ?? action, setting), element("span", {}, t(setting ? `${action}_${setting}` : action)));
  if (action === "faster" || action === "slower") node.append(dots(speed, speeds));
  return node;
}

function dots(lit, count) {
  const all = Array.from({ length: count }, (_, place) => element("i", { className: place < lit ? "lit" : "" }));
  return element("span", { className: "dots" }, ...all);
}

$("pointer").append(icon("hand"));
