// The alphabet: every letter, beside the sign of the one that is lit.

import { $, element, fill } from "../dom.js";
import { act, tap } from "./input.js";
import { drawing, fitted, otherSide } from "./parts.js";

export function chart(state) {
  const { signs, place, columns, turn } = state.view;
  const sign = signs[place];
  $("chart").dir = state.direction;
  $("chart").style.setProperty("--columns", columns);
  fill($("chart"), signs, () =>
    signs.map((sign) => element("button", { onclick: () => act("show", { sign }) }, fitted(element("bdi", {}, sign)))),
  );
  const clearest = { ...state, turn }; // this screen has no way to turn the hand back
  fill($("card"), [sign, state.hand, state.drawings], () => sign && [
    Object.assign(drawing(clearest, sign), { onclick: (event) => tap(event, "practise") }),
    otherSide(clearest, sign),
    fitted(element("bdi", { className: "lit-letter" }, sign)),
  ]);
  const lit = $("chart").children[place];
  if (!lit || lit.ariaCurrent) return;
  $("chart").querySelector("[aria-current]")?.removeAttribute("aria-current");
  lit.ariaCurrent = "true";
  lit.scrollIntoView({ block: "nearest" });
}
