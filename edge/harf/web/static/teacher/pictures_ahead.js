// The other tabs' pictures, fetched while she reads this one. The kiosk takes a second to paint and send them all.

import { picture } from "../lessons.js";
import { request } from "./api.js";
import { drawnSigns, smallDrawing } from "./signs.js";

let fetchedFor = null;
const kept = []; // a browser decodes a picture again once nothing holds it

/** One at a time, so that whatever she asks for meanwhile does not queue behind them. */
export async function fetchPicturesAhead(overview) {
  const look = `${overview.drawings} ${overview.settings.hand}`;
  if (look === fetchedFor) return;
  [fetchedFor, kept.length] = [look, 0];
  const { pupils } = await request("GET", "pupils");
  const { lessons } = await request("GET", "lessons");
  const names = [...pupils.map((pupil) => pupil.picture), ...lessons.map(({ prize }) => prize)];
  const drawings = drawnSigns(overview).filter(({ drawn }) => drawn);
  for (const make of [...names.map((name) => () => picture(name, "")), ...drawings.map(({ sign }) => () => smallDrawing(sign, overview))]) {
    if (look !== fetchedFor) return;
    kept.push(make());
    await kept.at(-1).decode();
  }
}
