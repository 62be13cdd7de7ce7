import { element } from "../dom.js";
import { change, checkSize, request, say } from "./api.js";
import { t } from "./text.js";
import { button, card, filePicker, form, help, isolated, labelled, row } from "./widgets.js";

const PREVIEW_WORDS = 6;

// Outlasts a redraw, so that neither a typed list nor its report is lost.
const draft = { name: "", text: "", editing: null, report: null, reportIsNew: false };

export function words({ lists, list_in_use: inUse }) {
  const name = element("input", { name: "name", value: draft.name, maxLength: 40, required: true, dir: "auto" });
  const text = element("textarea", { name: "words", value: draft.text, rows: 5, required: true, dir: "auto" });
  name.oninput = text.oninput = () => Object.assign(draft, { name: name.value, text: text.value });

  const save = async (listName, content) => {
    const taken = listName !== draft.editing && lists.some((list) => list.name === listName);
    if (taken && !confirm(t("replace_list", { name: listName }))) return;
    draft.report = await request("POST", `lists?${new URLSearchParams({ name: listName })}`, content);
    const count = draft.report.saved;
    Object.assign(draft, { reportIsNew: true }, count && { name: "", text: "", editing: null });
    say(count ? t("list_saved", { count }) : t("list_empty"), count ? "good" : "bad");
    dispatchEvent(new Event("changed"));
  };
  const upload = (file) => save(name.value.trim() || file.name.replace(/\.\w+$/, "").slice(0, 40).trim(), checkSize(file, 0.25));
  const edit = (list) => {
    Object.assign(draft, { name: list.name, text: list.words.join("، "), editing: list.name });
    [name.value, text.value] = [draft.name, draft.text];
    text.focus();
  };

  const report = draft.report && reportOf(draft.report);
  if (draft.reportIsNew) requestAnimationFrame(() => report.scrollIntoView({ block: "nearest" }));
  draft.reportIsNew = false;

  return [
    card("lists", help("lists_help"), ...lists.map((list) => listRow(list, list.name === inUse, edit))),
    card(
      "new_list",
      form(
        () => save(name.value.trim(), new Blob([text.value])),
        labelled(t("list_name"), name),
        labelled(t("paste"), text),
        row(button("save", "check"), filePicker("upload_list", ".txt,.csv,.tsv,text/*", upload)),
        help("list_limits"),
      ),
      report,
    ),
  ];
}

function listRow(list, checked, edit) {
  const { name } = list;
  const tick = element("input", { type: "radio", name: "in-use", checked, onchange: () => change("POST", "list-in-use", { name }) });
  const some = list.words.slice(0, PREVIEW_WORDS).join("، ");
  const about = element("span", {}, element("bdi", {}, name), element("small", {}, `${t("word_count", { count: list.words.length })} · ${isolated(some)}`));
  const remove = () => confirm(t("delete_list", { name })) && change("DELETE", "lists", { name });
  return element(
    "div",
    { className: "item" },
    element("label", {}, tick, about),
    button("edit", "edit", () => edit(list), "quiet small"),
    button("delete", "trash", remove, "quiet small danger"),
  );
}

function reportOf({ refused, folded }) {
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
  );
}
