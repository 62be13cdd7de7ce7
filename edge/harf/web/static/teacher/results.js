import { element, fill, translator } from "../dom.js";
import { change, poll, request } from "./api.js";
import { ask } from "./dialogs.js";
import { t } from "./text.js";
import { button, card, download, help, row } from "./widgets.js";

const POLL_MILLISECONDS = 2000;

// One miss in one try must not outrank eight in ten.
const hardness = ({ tries, misses }) => misses / (tries + 2);

export async function results() {
  const bars = element("div", { className: "bars" });
  const show = ({ signs }) => {
    const tried = signs.filter(({ tries }) => tries > 0).sort((a, b) => hardness(b) - hardness(a));
    fill(bars, tried, () => [help(tried.length ? "results_help" : "no_results"), ...tried.map(bar)]);
  };
  show(await request("GET", "results"));
  poll("results", bars, POLL_MILLISECONDS, show);
  const clear = async () => (await ask(t("confirm_clear"), "clear_results")) && change("DELETE", "results");
  return card("hard_letters", bars, row(download("export", `results.csv?language=${t.language}`), button("clear_results", "trash", clear, "quiet danger")));
}

function bar({ sign, tries, misses, retired }) {
  const share = element("progress", { max: tries, value: misses, ariaLabel: sign });
  const note = retired && element("small", { className: "retired" }, translator("results")("retired", {}, t.language));
  return element("div", {}, element("bdi", {}, sign), share, element("small", {}, t("of", { misses, tries })), note);
}
