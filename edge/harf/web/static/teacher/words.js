import { element } from "../dom.js";
import { change, checkSize, redraw, request, say } from "./api.js";
import { t } from "./text.js";
import { button, card, filePicker, form, help, isolated, labelled, row } from "./widgets.js";

const PREVIEW_WORDS = 6;

// Outlasts a redraw, so that neither a typed list nor its report is lost.
const EMPTY = { name: "", text: "", editing: null };
const draft = { ...EMPTY, report: null, reportIsNew: false, wantsFocus: false };

let isSaving = false;

const asText = (list) => `${list.words.join("، ")}، `; // open, for the next word
const isSame = (list, other) => JSON.stringify(list) === JSON.stringify(other);
const mayDropDraft = () => draft.text === (draft.editing ? asText(draft.editing) : "") || confirm(t("discard_draft"));

/** Asks before any list is replaced, except the one being edited, as it was when editing began. */
async function save(name, content, edited = null) {
  if (isSaving) return; // a double click
  isSaving = true;
  draft.report = null;
  try {
    const { lists } = await request("GET", "overview"); // afresh: another phone may have saved one
    const taken = lists.find((list) => list.name === name);
    if (taken && !isSame(taken, edited) && !confirm(t("replace_list", { name }))) return;
    draft.report = await request("POST", `lists?${new URLSearchParams({ name })}`, content);
    const count = draft.report.saved;
    const isRenamed = edited && edited.name !== name && lists.some((list) => isSame(list, edited));
    if (count && isRenamed) await request("DELETE", "lists", { name: edited.name });
    Object.assign(draft, { reportIsNew: true }, count && EMPTY);
    say(count ? t("list_saved", { count }) : t("list_empty"), count ? "good" : "bad");
  } finally {
    isSaving = false;
    redraw();
  }
}

function startDraft(list) {
  if (!mayDropDraft()) return;
  Object.assign(draft, list ? { name: list.name, text: asText(list), editing: list } : EMPTY, { report: null, wantsFocus: Boolean(list) });
  redraw();
}

export function words({ lists, list_in_use: inUse }) {
  const name = element("input", { name: "name", value: draft.name, maxLength: 40, required: true, dir: "auto" });
  const text = element("textarea", { name: "words", value: draft.text, rows: 5, required: true, dir: "auto" });
  name.oninput = text.oninput = () => Object.assign(draft, { name: name.value, text: text.value });
  const upload = (file) => mayDropDraft() && save(name.value.trim() || file.name.replace(/\.\w+$/, "").slice(0, 40).trim(), checkSize(file, 0.25));
  if (draft.wantsFocus) requestAnimationFrame(() => text.focus());
  const report = draft.report && reportOf(draft.report);
  if (draft.reportIsNew) requestAnimationFrame(() => report.scrollIntoView({ block: "nearest" }));
  draft.reportIsNew = draft.wantsFocus = false;

  return [
    card("lists", help("lists_help"), ...lists.map((list) => listRow(list, list.name === inUse))),
    card(
      draft.editing ? "edit_list" : "new_list",
      form(
        () => save(name.value.trim(), new Blob([text.value]), draft.editing),
        labelled(t("list_name"), name),
        labelled(t("paste"), text),
        row(
          button("save", "check"),
          filePicker("upload_list", ".txt,.csv,.tsv,text/*", upload),
          draft.editing && button("cancel", "cross", () => startDraft(null), "quiet"),
        ),
        help("list_limits"),
      ),
      report,
    ),
  ];
}

function listRow(list, checked) {
  const { name } = list;
  const tick = element("input", { type: "radio", name: "in-use", checked, onchange: () => change("POST", "list-in-use", { name }) });
  const some = list.words.slice(0, PREVIEW_WORDS).join("، ");
  const about = element("span", {}, element("bdi", {}, name), element("small", {}, `${t("word_count", { count: list.words.length })} · ${isolated(some)}`));
  const remove = () => confirm(t("delete_list", { name })) && change("DELETE", "lists", { name });
  return element(
    "div",
    { className: "item" },
    element("label", {}, tick, about),
    button("edit", "edit", () => startDraft(list), "quiet small"),
    button("delete", "trash", remove, "quiet small danger"),
  );
}

function reportOf({ words: kept, refused, folded }) {
  const group = (title, entries) =>
    entries.length > 0 &&
    element("div", { className: `note ${title}` }, element("h3", {}, t(title)),
      element("ul", {}, ...entries.map(([word, why]) => element("li", {}, element("b", {}, isolated(word)), `: ${why}`))));
  const fold = ([letter, sign]) => t(sign ? "signed_as" : "skipped", { letter: isolated(letter), sign: isolated(sign) });
  return element(
    "div",
    { id: "report" },
    group("refused", refused.map(({ word, reason, character }) => [word, t(reason, { character: isolated(character) })])),
    group("folded", folded.map(({ word, letters }) => [word, Object.entries(letters).map(fold).join(" · ")])),
    kept.length > 0 &&
      element("div", { className: "note done" }, element("h3", {}, t("kept")),
        element("p", { dir: "auto" }, kept.join("، "))),
  );
}
