// The class's tab: its pupils, and everyone's counts for each sign.

import { element, fill } from "../dom.js";
import { change, poll, request } from "./api.js";
import { ask } from "./dialogs.js";
import { pupilDetails } from "./pupil.js";
import { pupilCards } from "./pupils.js";
import { legend, resultWords, takenFor } from "./statuses.js";
import { t } from "./text.js";
import { button, card, download, help, row } from "./widgets.js";

const POLL_MILLISECONDS = 2000;

// One miss in one try must not outrank eight in ten.
const hardness = ({ tries, misses }) => misses / (tries + 2);

export async function results(overview, session) {
  const details = session.item && (await pupilDetails(session.item));
  return details || (await Promise.all([pupilCards(overview, session), hardLetters()])).flat();
}

async function hardLetters() {
  const bars = element("div", { className: "bars" });
  const show = ({ signs }) => {
    const tried = signs.filter(({ tries }) => tries > 0).sort((a, b) => hardness(b) - hardness(a));
    const key = tried.length > 0 && legend(["wrong", "unsure"], resultWords);
    fill(bars, tried, () => [help(tried.length ? "results_help" : "no_results"), key, ...tried.map(bar)]);
  };
  show(await request("GET", "results"));
  poll("results", bars, POLL_MILLISECONDS, show);
  const clear = async () => (await ask(t("confirm_clear"), "clear_results")) && change("DELETE", "results");
  return card("hard_letters", bars, row(download("export", `results.csv?language=${t.language}`), button("clear_results", "trash", clear, "quiet danger")));
}

function bar(result) {
  const { sign, tries, misses, unsure, wrong, retired } = result;
  const part = ([className, count]) => {
    const node = element("i", { className });
    node.style.width = `${(100 * count) / tries}%`;
    return node;
  };
  const ariaLabel = t("counts", { right: tries - misses, unsure, wrong });
  const parts = Object.entries({ wrong, unsure, unsorted: misses - wrong - unsure }).map(part);
  const share = element("span", { className: "share", role: "img", ariaLabel }, ...parts);
  const notes = [takenFor(result), retired && resultWords("retired")].filter(Boolean).join(" · ");
  return element("div", {}, element("bdi", {}, sign), share, element("small", {}, t("of", { misses, tries })), notes && element("small", { className: "about" }, notes));
}
