// Follows the kiosk's state and shows it.

import { advicePicture } from "../advice.js";
import { $, element, fill, icon } from "../dom.js";
import { showControls } from "./controls.js";
import { watchPreview } from "./mirror.js";
import { SCREENS } from "./screens.js";
import { t } from "./text.js";

const WITHOUT_CAMERA = ["read", "chart"];
const RETRY_MILLISECONDS = 1500;
const SILENCE_MILLISECONDS = 8000; // the kiosk repeats its state every two seconds
const LOGO = element("img", { src: "/static/logo.svg", alt: "" }); // fetched now, for when nothing can be
const PICTURES = {
  starting: () => [icon("wait")],
  offline: () => [LOGO],
  model: () => [icon("warning")],
};

let events;
let timer;

function show(state) {
  t.use(state.language);
  if (document.body.dataset.screen !== state.screen) {
    document.body.dataset.screen = state.screen;
    fill($("card"), null, () => []);
  }
  fill($("title"), [state.screen, state.language], () => t(state.screen === "start" ? "welcome" : state.screen));
  fill($("warnings"), [state.warnings, state.language], () =>
    state.warnings.map((name) => element("span", {}, icon("warning"), t(name))),
  );
  $("demo").toggleAttribute("hidden", !state.demo);
  showNotice(state.fault?.kind ?? state.advice, state.fault);
  watchPreview(!WITHOUT_CAMERA.includes(state.screen));
  $("preview").style.setProperty("--ratio", state.picture_ratio);
  SCREENS[state.screen](state);
  showControls(state);
}

function showNotice(kind, fault) {
  $("notice").classList.toggle("fault", Boolean(fault));
  fill($("notice"), [kind, fault, t.language], () => kind && [
    fault ? element("span", { className: "picture" }, ...(PICTURES[kind]?.() ?? [icon("camera_off")])) : advicePicture(kind),
    element("b", {}, t(kind)),
    fault?.detail && element("small", { dir: "ltr" }, fault.detail),
  ]);
}

function disconnect() {
  clearTimeout(timer);
  events?.close();
  watchPreview(false);
}

function connect() {
  disconnect();
  if (document.hidden) return;
  events = new EventSource("/api/events");
  events.onerror = lose;
  events.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(lose, SILENCE_MILLISECONDS);
    show(JSON.parse(data));
  };
}

async function lose() {
  disconnect();
  document.body.dataset.screen = "offline";
  showNotice("offline", {});
  timer = setTimeout(connect, RETRY_MILLISECONDS);
  const answer = await fetch("/api/state").catch(() => null);
  if (answer?.status === 401) location.assign("/teacher");
}

t.use("ar");
document.addEventListener("visibilitychange", connect);
connect();
