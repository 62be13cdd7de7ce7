import { drawingAddress, element, icon } from "../dom.js";
import { change, redraw, request } from "./api.js";
import { t } from "./text.js";
import { button, card, form, help, isolated, labelled, livePicture, repeatWhileShown, row } from "./widgets.js";

const POLL_MILLISECONDS = 300;
let outcome = null;
let outcomeIsNew = false;

export function signs(overview) {
  return [
    teachCard(overview),
    overview.taught.length > 0 && card("taught", ...overview.taught.map(taughtRow)),
    card("drawings", help("drawings_help"), element("div", { className: "grid", dir: overview.direction }, ...overview.signs.map((sign) => drawnTile(sign, overview)))),
  ];
}

function teachCard({ taught }) {
  const label = element("input", { name: "label", required: true, maxLength: 40, dir: "auto", value: outcome?.label ?? "" });
  const drawn = element("input", { type: "checkbox", name: "drawn" });
  const progress = element("div", { id: "teaching" });
  const undone = outcome?.id && !taught.some(({ id }) => id === outcome.id);
  if (outcome && !undone) progress.append(outcomeNote(outcome));
  if (outcomeIsNew) requestAnimationFrame(() => progress.scrollIntoView({ block: "center" }));
  outcomeIsNew = false;
  const record = async () => {
    await request("POST", "teaching", { label: label.value, drawn: drawn.checked });
    await follow(progress);
  };
  return card("teach", help("teach_help"), form(record, labelled(t("label"), label), labelled(t("draw_it"), drawn, "setting"), row(button("record", "record"))), progress);
}

async function follow(node) {
  const preview = livePicture();
  const sentence = element("h3");
  const bar = element("progress", { max: 1, value: 0 });
  node.replaceChildren(sentence, bar, preview);
  node.scrollIntoView();
  await repeatWhileShown(preview, POLL_MILLISECONDS, async () => {
    const view = await request("GET", "teaching");
    if (view.phase === "ready" || view.phase === "recording") {
      const obstacle = view.phase === "recording" && (view.hand ? view.cut_off && "hand_cut_off" : "raise_hand");
      sentence.textContent = t(obstacle || view.phase, view);
      bar.value = view.hold;
      return true;
    }
    [outcome, outcomeIsNew] = [view, true];
    redraw();
    return false;
  }).finally(() => preview.removeAttribute("src"));
}

function outcomeNote({ phase, error, id, label, near, is_new: isNew }) {
  if (phase !== "saved") return element("p", { className: "note refused" }, error?.[t.language] ?? t("cancelled"));
  const saved = t(isNew ? "sign_saved" : "form_saved", { label: isolated(label) });
  const sentence = near ? `${saved} ${t("near", { near: isolated(near) })}` : saved;
  const undo = button("undo", "replay", () => change("DELETE", `taught/${id}`), "quiet small");
  return element("div", { className: `note item ${near ? "folded" : "done"}` }, element("p", {}, sentence), undo);
}

function taughtRow({ id, label, drawn }) {
  const remove = () => confirm(t("delete_sign", { label })) && change("DELETE", `taught/${id}`);
  const about = element("p", {}, element("bdi", {}, label), drawn && element("small", {}, t("is_drawn")));
  return element("div", { className: "item" }, about, button("delete", "trash", remove, "quiet small danger"));
}

function drawnTile({ sign, hidden, drawn }, { drawings, settings }) {
  const src = drawingAddress({ sign, size: "small", hand: settings.hand, turn: "mirror", v: drawings });
  const onclick = () => change("POST", "hidden", { sign, hidden: !hidden });
  const picture = drawn ? element("img", { loading: "lazy", src, alt: "" }) : icon("hide");
  return element("button", { className: "tile", ariaPressed: String(hidden), dataset: { sign }, onclick }, picture, element("bdi", {}, sign));
}
