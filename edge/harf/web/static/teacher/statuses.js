// How a pupil's standing with a sign, and their trend, are shown. Each has a shape as well as a colour.

import { element, icon, translator } from "../dom.js";
import { t } from "./text.js";
import { isolated } from "./widgets.js";

const STATUSES = ["known", "learning", "wrong", "unsure", "passed", "exempt", "new"];
const results = translator("results");

export const resultWords = (key) => results(key, {}, t.language);
export const statusName = (status) => resultWords(`status_${status}`);
export const swatch = (status) => element("i", { className: `status ${status}` });

export function legend(statuses = STATUSES, name = statusName) {
  return element("p", { className: "legend" }, ...statuses.map((status) => element("span", {}, swatch(status), name(status))));
}

export function trendIcon(trend) {
  return trend && element("span", { className: `trend ${trend}`, role: "img", ariaLabel: t(`trend_${trend}`) }, icon(trend, "arrow"));
}

export function takenFor({ taken_for: signs }) {
  const named = signs.slice(0, 3).map(([sign, count]) => `${isolated(sign)}\u00a0(${count})`);
  return named.length > 0 && `${resultWords("taken_for")} ${named.join(" ")}`;
}
