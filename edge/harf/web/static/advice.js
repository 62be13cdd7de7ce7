// The picture for each fault of the camera's picture, which both pages show.

import { element, icon, sprite } from "./dom.js";

/** How it is, crossed out, then how it should be, ticked. It needs no reading. */
export function advicePicture(fault) {
  const panel = (name, mark) => element("span", { className: `panel ${mark}` }, sprite(`advice.svg#${name}`, "scene"), icon(mark));
  return element("span", { className: "advice", dataset: { fault } }, panel(fault, "cross"), icon("right", "arrow"), panel(`${fault}_better`, "check"));
}
