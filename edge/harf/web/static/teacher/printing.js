// Drawn signs and the names sheet on paper. print.css shows the sheet, and nothing else, to the printer alone.

import { $, drawingAddress, element } from "../dom.js";
import { pupilName, pupilPicture } from "../lessons.js";
import { Refused, hush, request, say } from "./api.js";
import { t } from "./text.js";
import { button, help, row } from "./widgets.js";

/** The kiosk has no printer, and its browser's print window would let a pupil into its files. */
export const printButton = (name, action, onKiosk) => (onKiosk ? help("print_elsewhere") : row(button(name, "print", action)));

/** A few `columns` make large cards of the same signs. Those that are hidden or have no drawing are left out. */
export async function printSigns(title, signs, { columns }) {
  say(t("drawing_sheet"), "busy");
  const { signs: letters, numbers, settings: { hand }, drawings, direction } = await request("GET", "overview");
  const isAmong = (all, sign) => all.some((each) => each.sign === sign && each.drawn);
  const drawing = (sign, turn, className = "") => element("img", { className, src: drawingAddress({ sign, hand, turn, v: drawings }), alt: "" });
  const figure = (sign) =>
    element("figure", {}, drawing(sign, "clear"), isAmong(numbers, sign) && drawing(sign, "own", "other-side"), element("figcaption", { dir: "auto" }, sign));
  const figures = signs.filter((sign) => isAmong([...letters, ...numbers], sign)).map(figure);
  const grid = element("div", { dir: direction }, ...figures);
  grid.style.setProperty("--columns", columns);
  await printSheet(title, t(`sheet_${hand}`), grid);
}

/** The names go on paper, and never into the kiosk. */
export function printNames(pictures) {
  if (pictures.length === 0) return say(t("no_pupils"), "bad");
  const line = (picture) => element("li", {}, Object.assign(pupilPicture(picture), { alt: "" }), element("span", {}, pupilName(picture)));
  return printSheet(t("names_sheet"), t("names_sheet_help"), element("ul", {}, ...pictures.map(line)));
}

async function printSheet(title, note, content) {
  $("sheet").replaceChildren(element("h2", {}, title), element("p", {}, note), content);
  await Promise.all([...content.querySelectorAll("img")].map((picture) => picture.decode())).catch(() => {
    $("sheet").replaceChildren();
    throw new Refused(t("no_answer"), 0);
  });
  hush();
  print();
}

// Not on `afterprint`, which phones send before they have read the page.
addEventListener("hashchange", () => $("sheet").replaceChildren());
