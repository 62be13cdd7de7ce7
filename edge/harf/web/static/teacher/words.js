import { element } from "../dom.js";
import { change, hush, redraw, request, say } from "./api.js";
import { ask } from "./dialogs.js";
import { Review } from "./list_review.js";
import { t } from "./text.js";
import { button, card, filePicker, form, help, isolated, labelled, row, savedOnChange, someOf } from "./widgets.js";

const PREVIEW_WORDS = 6;
const NAME_LENGTH = 40;

// Outlasts a redraw and a new sign-in, so that neither a typed list nor its review is lost.
const EMPTY = { name: "", text: "", editing: null, review: null };
const draft = { ...EMPTY };
let wantsAttention = false;

const asText = (list) => `${list.words.join("، ")}، `; // open, for the next word
const isSame = (list, other) => JSON.stringify([list.name, list.words]) === JSON.stringify([other?.name, other?.words]);
const mayDropTyped = () => draft.text === (draft.editing ? asText(draft.editing) : "") || ask(t("discard_draft"), "discard");

function showDraft(changes, { attention = true } = {}) {
  Object.assign(draft, changes);
  wantsAttention = attention;
  redraw();
}

async function startDraft(list) {
  if (!(await (draft.review ? ask(t("discard_draft"), "discard") : mayDropTyped()))) return;
  showDraft({ ...EMPTY, ...(list && { name: list.name, text: asText(list), editing: list }) });
}

async function startReview(content, name) {
  say(t("reading_file"), "busy");
  const review = await Review.of(content, draft.editing?.words ?? []);
  hush();
  showDraft({ review, name: draft.name.trim() || name });
}

/** Asks before any list is replaced, except the one being edited, as it was when editing began. */
async function save() {
  const { editing, review } = draft;
  const name = draft.name.trim();
  if (review.words.length === 0) return say(t("list_empty"), "bad");
  const { lists } = await request("GET", "overview"); // afresh: another phone may have saved one
  const taken = lists.find((list) => list.name === name);
  if (taken && !isSame(taken, editing) && !(await ask(t("replace_list", { name: isolated(name) }), "replace"))) return;
  const edits = editing && (lists.some((list) => isSame(list, editing)) ? editing.name : name);
  const address = `lists?${new URLSearchParams({ name, ...(edits && { edits }) })}`;
  const { saved: count } = await request("PUT", address, new Blob([review.words.join("\n")]));
  if (count === 0) return say(t("list_empty"), "bad");
  say(t(editing ? "list_edited" : "list_saved", { count }));
  showDraft(EMPTY, { attention: false });
}

export function words({ lists, list_in_use: inUse, most_bytes: mostBytes }) {
  const name = element("input", { name: "name", value: draft.name, maxLength: NAME_LENGTH, required: Boolean(draft.review), dir: "auto" });
  name.oninput = () => (draft.name = name.value);
  const nameField = labelled(t("list_name"), name);
  const editor = draft.review ? reviewCard(nameField) : entryCard(nameField, mostBytes.list);
  if (wantsAttention) {
    requestAnimationFrame(() => {
      editor.scrollIntoView();
      (editor.querySelector("textarea") ?? Object.assign(editor.firstChild, { tabIndex: -1 })).focus({ preventScroll: true });
    });
  }
  wantsAttention = false;
  const choose = ({ value }) => change("POST", "list-in-use", { name: value });
  const rows = savedOnChange(choose, ...lists.map((list) => listRow(list, list.name === inUse)));
  const toEditor = button("new_list", "words", () => (draft.editing ? startDraft(null) : showDraft({})), "quiet"); // it is far below
  return [card("lists", help("lists_help"), row(toEditor), rows), editor];
}

function entryCard(nameField, mostBytes) {
  const text = element("textarea", { name: "words", value: draft.text, rows: 5, required: true, dir: "auto" });
  text.oninput = () => (draft.text = text.value);
  const upload = async (file) => (await mayDropTyped()) && startReview(file, file.name.replace(/\.\w+$/, "").slice(0, NAME_LENGTH).trim());
  return card(
    draft.editing ? "edit_list" : "new_list",
    form(
      () => startReview(new Blob([text.value]), ""),
      nameField,
      labelled(t("paste"), text),
      row(
        button("check_words", "check"),
        filePicker("upload_list", ".xlsx,.docx,.txt,.csv,.tsv,text/*", mostBytes, upload),
        draft.editing && button("cancel", "cross", () => startDraft(null), "quiet"),
      ),
      help("list_limits"),
    ),
  );
}

function reviewCard(nameField) {
  const back = button("back", "cross", () => showDraft({ review: null }), "quiet");
  return card("review", help("review_help"), ...draft.review.nodes(), form(save, nameField, row(button("save", "check"), back)));
}

function listRow(list, defaultChecked) {
  const { name, unspellable } = list;
  const some = list.words.slice(0, PREVIEW_WORDS).join("، ");
  const about = element(
    "span",
    {},
    element("bdi", {}, name),
    element("small", {}, `${t("word_count", { count: list.words.length })} · ${isolated(some)}`),
    unspellable.length > 0 && element("small", { className: "lacking" }, t("unspellable", { words: someOf(unspellable) })),
  );
  const remove = async () => (await ask(t("delete_list", { name: isolated(name) }), "delete")) && change("DELETE", "lists", { name });
  return element(
    "div",
    { className: "item" },
    element("label", {}, element("input", { type: "radio", name: "in-use", value: name, defaultChecked }), about),
    button("edit", "edit", () => startDraft(list), "quiet small"),
    button("delete", "trash", remove, "quiet small danger"),
  );
}
