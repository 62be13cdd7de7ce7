// Every pupil against every sign, and the signs that the kiosk itself seems to miss.

import { element, fill } from "../dom.js";
import { pupilName, pupilPicture } from "../lessons.js";
import { change, poll, request } from "./api.js";
import { printButton, printNames } from "./printing.js";
import { offerToTeach } from "./signs.js";
import { legend, resultWords, statusName, trendIcon } from "./statuses.js";
import { t } from "./text.js";
import { button, card, download, form, help, isolated, labelled, row, savedOnChange } from "./widgets.js";

const POLL_MILLISECONDS = 3000;
const LATER_MILLISECONDS = 100;
const FIRST_ROWS = 20; // about a screenful; the others follow once these are painted

export async function pupilCards({ direction }, { onKiosk }) {
  let latest = await request("GET", "pupils");
  const suspects = element("div", { id: "suspects" });
  const grid = element("div", { id: "grid", dir: direction, tabIndex: 0, role: "group", ariaLabel: t("pupils") });
  const show = (answer) => {
    latest = answer;
    fill(suspects, latest.suspect, () => latest.suspect.map(suspectNote));
    fill(grid, latest, () => (latest.pupils.length > 0 ? table(latest, grid.isConnected ? Infinity : FIRST_ROWS) : help("no_pupils")));
  };
  show(latest);
  poll("pupils", grid, POLL_MILLISECONDS, show);
  const printSheet = () => printNames(latest.pupils.map(({ picture }) => picture));
  return [
    card("pupils", suspects, help("pupils_help"), legend(), grid, row(download("export_pupils", `pupils.csv?language=${t.language}`))),
    card("class_list", help("class_list_help"), addingForm(latest), joiningSwitch(latest), printButton("print_names", printSheet, onKiosk)),
  ];
}

function suspectNote(sign) {
  const teach = button("teach_it", "record", () => offerToTeach(sign), "quiet");
  const exempt = button("exempt_it", "exempt", () => change("POST", "exempt", { sign, exempt: true }), "quiet");
  return element("div", { className: "note folded" }, element("p", {}, t("suspect", { sign: isolated(sign) })), row(teach, exempt));
}

/** Not a <table>, whose rows a browser lays out even when they are out of view. */
function table({ signs, pupils, suspect }, atOnce) {
  const part = (role, properties, ...children) => element("div", { role, ...properties }, ...children);
  const heading = (sign) => part("columnheader", { className: suspect.includes(sign) ? "suspect" : "" }, sign);
  const head = part("row", {}, heading(resultWords("pupil")), ...signs.map(heading));
  const cells = {};
  const cell = (status) => (cells[status] ??= part("cell", { className: `status ${status}`, ariaLabel: statusName(status) })).cloneNode();
  const line = ({ picture, stars, trend, statuses }) => {
    const face = Object.assign(pupilPicture(picture), { loading: "lazy" });
    const link = element("a", { href: `#results/${picture}`, title: pupilName(picture) }, face, element("span", { className: "won" }, String(stars)), trendIcon(trend));
    return part("row", { dataset: { pupil: picture } }, part("rowheader", {}, link), ...statuses.map(cell));
  };
  const node = part("table", { ariaLabel: t("pupils") }, head, ...pupils.slice(0, atOnce).map(line));
  requestAnimationFrame(() => setTimeout(() => node.append(...pupils.slice(atOnce).map(line)), LATER_MILLISECONDS));
  node.style.setProperty("--signs", signs.length);
  return node;
}

/** A menu, since the kiosk's own screen has no keys for a number. */
function addingForm({ most, pupils }) {
  if (pupils.length === most) return null;
  const count = element("select", { name: "count" }, ...Array.from({ length: most - pupils.length }, (_, n) => element("option", {}, String(n + 1))));
  const add = () => change("POST", "pupils", { count: Number(count.value) });
  return form(add, labelled(t("how_many"), count, "setting"), row(button("add_pupils", "join")));
}

function joiningSwitch({ new_pupils: defaultChecked }) {
  const box = element("input", { type: "checkbox", name: "new_pupils", defaultChecked });
  return savedOnChange(() => change("POST", "new-pupils", { allowed: box.checked }), labelled(t("new_pupils"), box, "setting"));
}
