// What the kiosk understood of a list, for the teacher to correct before it is saved. The kiosk keeps none of it.

import { element } from "../dom.js";
import { redraw, request } from "./api.js";
import { t } from "./text.js";
import { isolated, labelled, savedOnChange } from "./widgets.js";

const SHOWN_NOTES = 12;
const SHOWN_CHARACTERS = 60;

export class Review {
  #content;
  #choices = {};
  #reading;
  #ticks;

  /** `known` words were accepted before, whatever they look like. */
  static async of(content, known) {
    const review = new Review();
    review.#content = new Blob([await content.arrayBuffer()]); // the file may be edited or moved meanwhile
    review.#ticks = new Map(known.map((word) => [word, true]));
    await review.#read({});
    return review;
  }

  get words() {
    return [...this.#reading.words, ...this.#reading.doubtful].filter((word) => this.#isTicked(word));
  }

  nodes() {
    const { columns, keeps_phrases: keepsPhrases, problem, words, doubtful, refused, folded } = this.#reading;
    const count = element("legend", {}, t("word_count", { count: this.words.length }));
    const recount = () => (count.textContent = t("word_count", { count: this.words.length }));
    const chips = (id, legend, some) =>
      element("fieldset", { id, onchange: recount }, legend, element("div", { className: "row chips", dir: "auto" }, ...some.map((word) => this.#chip(word))));
    const unexplained = refused.filter(({ word, reason }) => reason !== "other_column" && !doubtful.includes(word));
    const fold = ([letter, sign]) => t(sign ? "signed_as" : "skipped", { letter: isolated(letter), sign: isolated(sign) });
    return [
      (columns.length > 1 || columns.some(({ chosen }) => !chosen)) && this.#columnChoice(columns),
      keepsPhrases !== null && this.#phraseChoice(keepsPhrases),
      problem ? element("p", { className: "note refused" }, problem[t.language]) : chips("understood", count, words),
      doubtful.length > 0 && chips("doubtful", element("legend", { className: "help" }, t("doubtful")), doubtful),
      notes("refused", unexplained.map(({ word, reason, character }) => [word, t(reason, { character: isolated(character) })])),
      notes("folded", folded.map(({ word, letters }) => [word, Object.entries(letters).map(fold).join(" · ")])),
    ];
  }

  async #read(changes) {
    const choices = { ...this.#choices, ...changes };
    this.#reading = await request("POST", `list-preview?${new URLSearchParams(choices)}`, this.#content);
    this.#choices = choices;
  }

  #isTicked(word) {
    return this.#ticks.get(word) ?? !this.#reading.doubtful.includes(word);
  }

  #chip(word) {
    const box = element("input", { type: "checkbox", name: "word", checked: this.#isTicked(word), onchange: () => this.#ticks.set(word, box.checked) });
    return element("label", { className: "chip" }, box, word);
  }

  #columnChoice(columns) {
    const hasSheets = new Set(columns.map(({ sheet }) => sheet)).size > 1;
    const boxes = columns.map(({ kind, chosen }) => element("input", { type: "checkbox", name: "column", defaultChecked: chosen, disabled: kind === "names" }));
    const rows = columns.map(({ sheet, heading, kind, count, first }, place) => {
      const title = [hasSheets && sheet, heading || t("column", { number: place + 1 })].filter(Boolean).map(isolated).join(" · ");
      const cells = first.length > 0 && isolated(`${first.join("، ")}${count > first.length ? "…" : ""}`);
      const about = element("span", {}, element("b", {}, title), kind !== "words" && ` (${t(`kind_${kind}`)})`, cells && element("small", {}, cells));
      return element("div", { className: "item" }, element("label", {}, boxes[place], about));
    });
    const choose = () => this.#read({ columns: boxes.flatMap((box, place) => (box.checked ? place : [])) }).then(redraw);
    return savedOnChange(choose, element("fieldset", { id: "columns" }, element("legend", {}, t("columns")), ...rows));
  }

  #phraseChoice(defaultChecked) {
    const choose = ({ checked }) => this.#read({ phrases: checked ? "keep" : "split" }).then(redraw);
    return savedOnChange(choose, labelled(t("keep_phrases"), element("input", { type: "checkbox", name: "phrases", defaultChecked }), "setting"));
  }
}

function notes(title, entries) {
  if (entries.length === 0) return null;
  const items = entries.slice(0, SHOWN_NOTES).map(([word, why]) => element("li", {}, element("b", {}, isolated(word.slice(0, SHOWN_CHARACTERS))), `: ${why}`));
  const more = entries.length > SHOWN_NOTES && element("li", {}, t("and_others", { count: entries.length - SHOWN_NOTES }));
  return element("div", { className: `note ${title}` }, element("h3", {}, t(title)), element("ul", {}, ...items, more));
}
