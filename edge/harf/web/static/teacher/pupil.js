// One pupil: their trend, each sign, and what the teacher can do about it.

import { element } from "../dom.js";
import { lessonTitle, pupilName, pupilPicture, stars } from "../lessons.js";
import { change, request } from "./api.js";
import { ask } from "./dialogs.js";
import { legend, resultWords, statusName, swatch, takenFor, trendIcon } from "./statuses.js";
import { t } from "./text.js";
import { button, card, download, help, isolated, row, savedOnChange } from "./widgets.js";

const OUTCOMES = { known: "right", unsure: "unsure", wrong: "wrong" };
const toClass = () => location.assign("#results");

/** Null if they have been removed, as from another phone. */
export async function pupilDetails(picture) {
  const path = `pupils/${encodeURIComponent(picture)}`;
  const pupil = await request("GET", path).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
  if (!pupil) return null;
  const name = pupilName(picture);
  const reset = async () => (await ask(t("confirm_reset", { name }), "reset_pupil")) && change("DELETE", `${path}/progress`);
  const remove = async () => {
    if (!(await ask(t("confirm_remove", { name }), "remove_pupil"))) return;
    await request("DELETE", path);
    toClass();
  };
  const { lesson, trend, history, sittings } = pupil;
  return [
    element(
      "section",
      {},
      element("div", { className: "item who" }, pupilPicture(picture), element("h2", {}, name), button("whole_class", "results", toClass, "quiet small")),
      element("p", { className: "row" }, t("next_lesson"), lessonTitle(lesson), stars(lesson.stars, lesson.of)),
      element("p", { className: "row" }, t("sittings", { count: sittings }), trend && ` · ${t(`trend_${trend}`)}`, trendIcon(trend)),
      history.length > 0 && historyChart(history),
      history.length > 0 && legend(Object.keys(OUTCOMES), (status) => resultWords(OUTCOMES[status])),
      row(
        download("export", `pupils.csv?${new URLSearchParams({ pupil: picture, language: t.language })}`),
        button("reset_pupil", "replay", reset, "quiet danger"),
        button("remove_pupil", "trash", remove, "quiet danger"),
      ),
    ),
    card("signs", help("marks_help"), ...pupil.signs.map((sign) => signRow(sign, path))),
  ];
}

function historyChart(history) {
  const part = (score, status) => {
    const node = element("i", { className: status });
    node.style.flexGrow = score[OUTCOMES[status]];
    return node;
  };
  const bars = history.map((score) => element("span", {}, ...Object.keys(OUTCOMES).map((status) => part(score, status))));
  return element("figure", {}, element("div", { className: "history" }, ...bars), element("figcaption", { className: "help" }, t("history_help")));
}

function signRow(entry, path) {
  const { sign, status, mark, tries, misses, unsure, wrong, retired } = entry;
  const counts = tries > 0 && t("counts", { right: tries - misses, unsure, wrong });
  const about = element("p", {}, retired ? resultWords("retired") : statusName(status), counts && element("small", {}, counts), wrong > 0 && element("small", {}, takenFor(entry)));
  const options = ["", "passed", "exempt"].map((value) => element("option", { value, defaultSelected: value === (mark ?? "") }, t(`mark_${value || "none"}`)));
  const menu = element("select", { name: "mark", ariaLabel: t("mark_of", { sign: isolated(sign) }) }, ...options);
  const save = () => change("POST", `${path}/mark`, { sign, mark: menu.value || null });
  return element("div", { className: "item sign", dataset: { sign } }, element("bdi", {}, sign), swatch(status), about, !retired && savedOnChange(save, menu));
}
