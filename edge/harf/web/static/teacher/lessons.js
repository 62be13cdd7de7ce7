// This week's lesson: one from the course, or the teacher's own.

import { element } from "../dom.js";
import { lessonTitle, picture } from "../lessons.js";
import { change, redraw, request, say } from "./api.js";
import { printButton, printSigns } from "./printing.js";
import { t } from "./text.js";
import { button, card, form, help, isolated, labelled, row, savedOnChange } from "./widgets.js";

const CARD_COLUMNS = { few: 2, many: 3 };
const FEW_CARDS = 4;

export async function lessons(overview, { onKiosk }) {
  const course = await request("GET", "lessons");
  const signs = course.lessons.find(({ id }) => id === course.this_week)?.signs ?? [];
  const printCards = () => printSigns(t("this_week"), signs, { columns: CARD_COLUMNS[signs.length > FEW_CARDS ? "many" : "few"] });
  const choose = ({ value }) => change("POST", "this-week", { lesson: value });
  const ownPace = choice("", course.this_week === null, element("b", {}, t("own_pace")));
  return [
    card(
      "this_week",
      help("this_week_help"),
      signs.length > 0 && printButton("print_cards", printCards, onKiosk),
      savedOnChange(choose, ownPace, ...course.lessons.map((lesson) => lessonRow(lesson, course))),
    ),
    makingCard(course, overview),
    exemptCard(course, overview),
  ];
}

function choice(value, defaultChecked, ...about) {
  return element("div", { className: "item" }, element("label", {}, element("input", { type: "radio", name: "this-week", value, defaultChecked }), ...about));
}

function lessonRow(lesson, { this_week: thisWeek, pupils }) {
  const details = [
    lesson.id.startsWith("own-") && t("own_lesson"),
    lesson.signs.length > 0 && lesson.word_list && isolated(lesson.word_list),
    pupils > 0 && t("finished_by", { count: lesson.finished, pupils }),
  ];
  const about = element("span", {}, lessonTitle(lesson), element("small", {}, details.filter(Boolean).join(" · ")));
  return choice(lesson.id, lesson.id === thisWeek, picture(lesson.prize, "prize"), about);
}

function signChips(name, signs, ticked, dir) {
  const chip = (value) =>
    element("label", { className: "chip" }, element("input", { type: "checkbox", name, value, defaultChecked: ticked.includes(value) }), element("bdi", {}, value));
  return element("div", { className: "signs", dir }, ...signs.map(chip));
}

function makingCard({ plan, most_signs: most }, { signs, lists, direction }) {
  const chips = signChips("sign", signs.map(({ sign }) => sign), plan.signs, direction);
  const options = lists.map(({ name }) => element("option", { value: name, defaultSelected: name === plan.word_list }, name));
  const words = element("select", { name: "word_list" }, element("option", { value: "" }, t("picture_words")), ...options);
  const save = async () => {
    const ticked = [...chips.querySelectorAll(":checked")].map(({ value }) => value);
    // A refusal redraws nothing, so her ticks stay.
    await request("PUT", "this-week", { signs: ticked, word_list: words.value });
    say(t("saved"));
    scrollTo(0, 0);
    redraw();
  };
  const about = element("p", { className: "help" }, t("make_lesson_help", { most }));
  return card("make_lesson", about, form(save, chips, labelled(t("words_from"), words), row(button("use_lesson", "check"))));
}

function exemptCard({ signs, plan }, { direction }) {
  const save = ({ value, checked }) => change("POST", "exempt", { sign: value, exempt: checked });
  return card("exempt_signs", help("exempt_help"), savedOnChange(save, signChips("exempt", signs, plan.exempt, direction)));
}
