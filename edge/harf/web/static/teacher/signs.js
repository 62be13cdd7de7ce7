import { drawingAddress, element, icon } from "../dom.js";
import { change, poll, redraw, request } from "./api.js";
import { ask, withLivePicture } from "./dialogs.js";
import { printButton, printSigns } from "./printing.js";
import { t } from "./text.js";
import { button, card, form, help, isolated, labelled, row, someOf, whileBusy } from "./widgets.js";

const POLL_MILLISECONDS = 300;
const CHART_COLUMNS = 6;
let followed = null;
let outcome = null;
let outcomeIsNew = false;
let suggested = null;

const isRunning = (view) => view?.phase === "ready" || view?.phase === "recording";

export function offerToTeach(sign) {
  suggested = sign;
  location.assign("#signs");
}

export function signs(overview, { onKiosk }) {
  const printChart = () => printSigns(t("chart"), overview.signs.map(({ sign }) => sign), { columns: CHART_COLUMNS });
  return [
    teachCard(overview),
    overview.taught.length > 0 && card("taught", ...overview.taught.map(taughtRow)),
    card("drawings", help("drawings_help"), element("div", { className: "grid", dir: overview.direction }, ...drawnSigns(overview).map((sign) => drawnTile(sign, overview)))),
    card("chart", help("chart_help"), printButton("print_chart", printChart, onKiosk)),
  ];
}

function teachCard({ taught, teaching }) {
  if (isRunning(teaching) && teaching.id !== followed) follow(teaching); // the page was reloaded meanwhile
  const label = element("input", { name: "label", required: true, maxLength: 40, dir: "auto", value: suggested ?? outcome?.label ?? "" });
  const drawn = element("input", { type: "checkbox", name: "drawn" });
  const note = element("div", { id: "teaching", role: "status" }, outcome && outcomeNote(outcome, taught));
  if (outcomeIsNew) requestAnimationFrame(() => note.scrollIntoView({ block: "center" }));
  outcomeIsNew = false;
  const record = async () => {
    outcome = suggested = null;
    note.replaceChildren();
    await follow(await request("POST", "teaching", { label: label.value, drawn: drawn.checked }));
  };
  return card("teach", help("teach_help"), form(record, labelled(t("label"), label), labelled(t("draw_it"), drawn, "setting"), row(button("record", "record"))), note);
}

function follow(first) {
  followed = first.id;
  const isStillRunning = (latest) => {
    const view = latest?.id === first.id ? latest : { ...first, phase: "cancelled" }; // another phone has begun its own
    if (isRunning(view)) return true;
    [outcome, outcomeIsNew] = [view, true];
    redraw();
    return false;
  };
  const watch = (dialog, show) => {
    const showProgress = (view) => {
      const obstacle = view.phase === "recording" && (view.hand ? view.cut_off && "hand_cut_off" : "raise_hand");
      show(t(obstacle || view.phase, view), view.hold);
    };
    showProgress(first);
    return poll("teaching", dialog, POLL_MILLISECONDS, (view) => isStillRunning(view) && showProgress(view));
  };
  return withLivePicture(watch, async () => isStillRunning(await request("DELETE", "teaching")));
}

function outcomeNote({ phase, error, id, label, near, is_new: isNew }, taught) {
  if (phase !== "saved") return element("p", { className: "note refused" }, error?.[t.language] ?? t("cancelled"));
  const recording = taught.find((each) => each.id === id);
  if (!recording) return null;
  const saved = t(isNew ? "sign_saved" : "form_saved", { label: isolated(label) });
  const sentence = near ? `${saved} ${t("near", { near: isolated(near) })}` : saved;
  const undo = button("undo", "replay", () => forget(recording, { isUndo: true }), "quiet small");
  return element("div", { className: `note item ${near ? "folded" : "done"}` }, element("p", {}, sentence), undo);
}

const drawingOf = (id) => element("img", { className: "recorded", loading: "lazy", src: `/api/teacher/taught/${id}/drawing`, alt: "" });

/** An undo is asked about only if words depend on the sign. */
async function forget({ id, label, number }, { isUndo = false } = {}) {
  const { needed_by: words } = await request("GET", `taught/${id}`).catch((error) => {
    redraw();
    throw error;
  });
  const warning = words.length > 0 && element("p", { className: "note folded" }, t("needed_by", { words: someOf(words) }));
  const agrees = (isUndo && !warning) || (await ask(t("delete_sign", { label: isolated(label), number }), "delete", drawingOf(id), warning));
  if (agrees) await change("DELETE", `taught/${id}`);
}

function taughtRow(recording) {
  const { id, label, number, shown } = recording;
  const details = [t("recording_number", { number }), shown && t("is_drawn")].filter(Boolean).join(" · ");
  const about = element("p", {}, element("bdi", {}, label), element("small", {}, details));
  return element("div", { className: "item" }, drawingOf(id), about, button("delete", "trash", () => forget(recording), "quiet small danger"));
}

export const drawnSigns = (overview) => [...overview.signs, ...overview.numbers];

export function smallDrawing(sign, { drawings, settings }, loading = "eager") {
  return element("img", { loading, src: drawingAddress({ sign, size: "small", hand: settings.hand, turn: "clear", v: drawings }), alt: "" });
}

function drawnTile({ sign, hidden, drawn }, overview) {
  const onclick = ({ currentTarget }) => whileBusy(currentTarget, () => change("POST", "hidden", { sign, hidden: !hidden }));
  const picture = drawn ? smallDrawing(sign, overview, "lazy") : icon("hide");
  return element("button", { className: "tile", ariaPressed: String(hidden), dataset: { sign }, onclick }, picture, element("bdi", {}, sign));
}
