import { element } from "../dom.js";
import { change } from "./api.js";
import { t } from "./text.js";
import { button, card, download, help, row } from "./widgets.js";

// One miss in one try must not outrank eight in ten.
const hardness = ({ tries, misses }) => misses / (tries + 2);

export function results({ signs }) {
  const tried = signs.filter(({ tries }) => tries > 0).sort((a, b) => hardness(b) - hardness(a));
  const clear = () => confirm(t("confirm_clear")) && change("DELETE", "results");
  return card(
    "hard_letters",
    help(tried.length ? "results_help" : "no_results"),
    element("div", { className: "bars" }, ...tried.map(bar)),
    row(download("export", `results.csv?language=${t.language}`), button("clear_results", "trash", clear, "quiet danger")),
  );
}

function bar({ sign, tries, misses }) {
  const share = element("progress", { max: tries, value: misses });
  return element("div", {}, element("bdi", {}, sign), share, element("small", {}, t("of", { misses, tries })));
}
