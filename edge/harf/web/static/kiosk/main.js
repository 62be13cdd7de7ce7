// Follows the kiosk's state and shows it.

import { advicePicture } from "../advice.js";
import { $, element, fill, icon } from "../dom.js";
import { showControls } from "./controls.js";
import { noteOffer } from "./input.js";
import { followKiosk } from "./link.js";
import { SCREENS } from "./screens.js";
import { t } from "./text.js";

const LOGO = element("img", { src: "/static/logo.svg", alt: "" }); // fetched now, for when nothing can be
const PICTURES = {
  starting: () => [icon("wait")],
  offline: () => [LOGO],
  model: () => [icon("warning")],
};

function show(state) {
  t.use(state.language);
  if (document.body.dataset.screen !== state.screen) {
    document.body.dataset.screen = state.screen;
    fill($("card"), null, () => []);
  }
  const title = { start: "welcome", lessons: state.view.is_new ? "pick_picture" : "find_picture" }[state.screen] ?? state.screen;
  fill($("title"), [title, state.language], () => t(title));
  fill($("warnings"), [state.warnings, state.language], () =>
    state.warnings.map((name) => element("span", {}, icon("warning"), t(name))),
  );
  $("demo").toggleAttribute("hidden", !state.demo);
  showNotice(state.fault?.kind ?? state.advice, state.fault !== null);
  $("preview").style.setProperty("--ratio", state.picture_ratio);
  SCREENS[state.screen](state);
  showControls(state);
  noteOffer(state);
}

/** A fault's English detail is for the installer, who finds it in /healthz. */
function showNotice(kind, isFault) {
  $("notice").classList.toggle("fault", isFault);
  fill($("notice"), [kind, t.language], () => kind && [
    isFault ? element("span", { className: "picture" }, ...(PICTURES[kind]?.() ?? [icon("camera_off")])) : advicePicture(kind),
    element("b", {}, t(kind)),
  ]);
}

async function showOffline() {
  document.body.dataset.screen = "offline";
  showNotice("offline", true);
  const answer = await fetch("/api/state").catch(() => null);
  if (answer?.status === 401) location.assign("/teacher");
}

t.use("ar");
followKiosk({ onState: show, onLost: showOffline });
