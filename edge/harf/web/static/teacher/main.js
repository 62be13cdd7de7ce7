// Shows the sign-in form or the chosen tab, afresh after every change.

import { $, element, icon } from "../dom.js";
import { hush, request } from "./api.js";
import { device } from "./device.js";
import { offerKeyboard } from "./keyboard.js";
import { lessons } from "./lessons.js";
import { noticesCard } from "./notices.js";
import { fetchPicturesAhead } from "./pictures_ahead.js";
import { ignoreRepeats } from "./presses.js";
import { results } from "./results.js";
import { settings } from "./settings.js";
import { signIn } from "./sign_in.js";
import { signs } from "./signs.js";
import { t } from "./text.js";
import { words } from "./words.js";

const TABS = { lessons, results, words, signs, settings, device };
const ICONS = { signs: "hand" };
const UNATTENDED_SECONDS = { signedIn: 600, signedOut: 45 };
const onKiosk = new URLSearchParams(location.search).has("kiosk");

let session = {};
let latest = 0;
let leaving;

async function show() {
  const turn = ++latest;
  session = await request("GET", "session");
  t.use(sessionStorage.language ?? session.language);
  const [asked, item] = location.hash.slice(1).split("/");
  const tab = Object.hasOwn(TABS, asked) ? asked : "lessons";
  const overview = session.signed_in && (await request("GET", "overview"));
  const cards = overview ? [noticesCard(overview), await TABS[tab](overview, { ...session, onKiosk, item })] : [signIn(session)];
  if (turn !== latest) return;
  const restoreFocus = noteFocus();
  $("leave").replaceChildren(icon("sign_out"), t(session.local ? "back_to_kiosk" : "sign_out"));
  $("leave").hidden = !session.local && !session.signed_in;
  $("tabs").hidden = !session.signed_in;
  $("tabs").replaceChildren(
    ...Object.keys(TABS).map((name) =>
      element("a", { href: `#${name}`, ariaCurrent: name === tab ? "page" : null }, icon(ICONS[name] ?? name), t(name)),
    ),
  );
  $("panel").replaceChildren(...cards.flat().filter(Boolean));
  if (session.signed_in) restoreFocus();
  else $("panel").querySelector("input")?.focus();
  restartTimer();
  if (overview) fetchPicturesAhead(overview).catch(() => {}); // the tab that needs them reports a failure
}

/** Every control is replaced, which would send a keyboard's user back to the top. */
function noteFocus() {
  const { tagName, name } = document.activeElement;
  const alike = () => [...document.querySelectorAll(tagName)].filter((node) => node.name === name);
  const place = document.activeElement.matches("a, button, select, [type='checkbox'], [type='radio']") ? alike().indexOf(document.activeElement) : -1;
  return () => alike()[place]?.focus({ preventScroll: true });
}

async function leave() {
  await request("DELETE", "session");
  location.assign(session.local ? "/" : "/teacher");
}

/** The kiosk's own screen has no back button, and must not stay on this page when the teacher walks away. */
function restartTimer() {
  clearTimeout(leaving);
  if (onKiosk) leaving = setTimeout(leave, 1000 * UNATTENDED_SECONDS[session.signed_in ? "signedIn" : "signedOut"]);
}

$("leave").onclick = leave;
$("language").onclick = () => {
  sessionStorage.language = t.language === "ar" ? "en" : "ar";
  return show();
};
addEventListener("hashchange", () => {
  hush();
  scrollTo(0, 0);
  return show();
});
addEventListener("changed", show);
for (const name of ["pointerdown", "keydown"]) addEventListener(name, restartTimer);
ignoreRepeats();
if (onKiosk) offerKeyboard();
// Esc goes home on every pupil's screen, and so from here, unless it would throw away a list being typed.
addEventListener("keydown", ({ key, repeat, target }) => {
  if (onKiosk && key === "Escape" && !repeat && !target.closest("dialog, textarea, select")) leave();
});
// An installed kiosk restarts a browser that holds no connection to it, taking it for crashed.
if (onKiosk) new EventSource("/api/events");
show();
