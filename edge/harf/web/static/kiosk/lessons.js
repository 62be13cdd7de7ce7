// A pupil's way through a lesson: find your picture, see your path, practise, and win a star.

import { $, element, fill, icon } from "../dom.js";
import { lessonTitle, picture, pupilPicture, stars } from "../lessons.js";
import { oneSign, word } from "./drills.js";
import { tap } from "./input.js";
import { fitted, showFeedback } from "./parts.js";
import { t } from "./text.js";

/** Roughly how much wider than high a row of pictures is, on each kind of screen. */
const ROW_SHAPES = { wide: 5, upright: 1.4 };
const SIGNS_ON_A_TILE = 5;
const FIRST_LEFT_SLOT = 3;

const who = (pupil) => (pupil ? pupilPicture(pupil) : icon("guest", "pupil-picture"));
const item = (name, properties, ...children) =>
  element("button", { ...properties, dataset: { item: name }, onclick: (event) => tap(event, "show", { sign: name }) }, ...children);

export function lessons({ view: { rows }, language, direction }) {
  $("board").dir = direction;
  const most = Math.max(1, ...rows.map((row) => row.length));
  fill($("board"), ["rows", rows, language], () =>
    rows.map((pictures, place) => {
      const dataset = { action: `row-${place}`, slot: FIRST_LEFT_SLOT + place };
      return element("div", { className: "target pictures", dataset }, ...pictures.map((name) => item(name, {}, pupilPicture(name))));
    }),
  );
  for (const [shape, ratio] of Object.entries(ROW_SHAPES)) {
    const lines = Math.max(Math.round(Math.sqrt(most / ratio)), 1);
    $("board").style.setProperty(`--${shape}-lines`, lines);
    $("board").style.setProperty(`--${shape}-columns`, Math.ceil(most / lines));
  }
}

export function path({ view, language, direction }) {
  const { pupil, lessons: all, lit, this_week: thisWeek, most_stars: most } = view;
  const chosen = all.find(({ id }) => id === lit);
  fill($("strip"), [pupil, chosen, language], () => [who(pupil), fitted(lessonTitle(chosen)), stars(chosen.stars, most)]);
  $("board").dir = direction;
  fill($("board"), [view, language], () =>
    all.map((lesson) =>
      item(
        lesson.id,
        { className: lesson.stars === most ? "lesson finished" : "lesson", ariaCurrent: lesson.id === lit ? "true" : null },
        picture(lesson.prize, "prize"),
        fitted(lessonTitle(lesson, SIGNS_ON_A_TILE)),
        stars(lesson.stars, most),
        lesson.id === thisWeek && element("span", { className: "this-week", role: "img", ariaLabel: t("this_week") }, icon("flag")),
      ),
    ),
  );
}

export function sitting(state) {
  const { pupil, progress, single, word: written } = state.view;
  fill($("progress"), [pupil, state.language], () => [element("span", {}, who(pupil)), icon("star", "won")]);
  $("progress").style.setProperty("--done", progress);
  if (written) (single ? oneSign : word)(state);
}

export function reward({ view, language }) {
  const { pupil, stars: won, most_stars: most, prize } = view;
  fill($("card"), [view, language], () => [
    element("span", { className: "winner" }, who(pupil), won === most && picture(prize, "prize")),
    stars(won, most),
  ]);
  showFeedback("right", "check", t(won === most ? "lesson_done" : "star_won"));
}
