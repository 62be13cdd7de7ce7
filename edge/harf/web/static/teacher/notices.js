// Stored data that could not be used. It heads every tab until the teacher has read it.

import { element } from "../dom.js";
import { change } from "./api.js";
import { t } from "./text.js";
import { button, card, row } from "./widgets.js";

export function noticesCard({ notices }) {
  if (notices.length === 0) return null;
  const items = notices.map((wording) => element("li", {}, wording[t.language]));
  const dismiss = button("understood", "check", () => change("DELETE", "notices"), "quiet");
  return card("notices", element("div", { id: "notices", className: "note refused", role: "alert" }, element("ul", {}, ...items)), row(dismiss));
}
