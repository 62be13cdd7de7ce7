// Drawn signs on paper. print.css shows the sheet, and nothing else, to the printer alone.

import { $, drawingAddress, element } from "../dom.js";
import { Refused, hush, request, say } from "./api.js";
import { t } from "./text.js";

/** A few `columns` make large cards of the same signs. Those that are hidden or have no drawing are left out. */
export async function printSigns(title, signs, { columns }) {
  say(t("drawing_sheet"), "busy");
  const { signs: all, settings: { hand }, drawings, direction } = await request("GET", "overview");
  const figures = signs.filter((sign) => all.some((each) => each.sign === sign && each.drawn)).map((sign) =>
    element("figure", {}, element("img", { src: drawingAddress({ sign, hand, turn: "mirror", v: drawings }), alt: "" }), element("figcaption", { dir: "auto" }, sign)),
  );
  const grid = element("div", { dir: direction }, ...figures);
  grid.style.setProperty("--columns", columns);
  $("sheet").replaceChildren(element("h2", {}, title), element("p", {}, t(`sheet_${hand}`)), grid);
  await Promise.all([...grid.querySelectorAll("img")].map((picture) => picture.decode())).catch(() => {
    $("sheet").replaceChildren();
    throw new Refused(t("no_answer"), 0);
  });
  hush();
  print();
}

// Not on `afterprint`, which phones send before they have read the page.
addEventListener("hashchange", () => $("sheet").replaceChildren());
