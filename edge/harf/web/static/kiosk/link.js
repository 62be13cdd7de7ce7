// The page's link to the kiosk. A browser allows six connections to one address and a window's streams take two,
// so only the newest window holds them. It passes what comes to any others that are in view.

import { paint, showMirror, watchPatches } from "./mirror.js";

const WITHOUT_CAMERA = ["read", "chart", "lessons", "path", "reward"];
const RETRY_MILLISECONDS = 1500;
const SILENCE_MILLISECONDS = 8000; // the kiosk repeats its state every two seconds

const windows = new BroadcastChannel("kiosk");
let role = null; // or "leader", or "follower"
let rank;
let hasFollowers;
let events;
let timer;
let listeners;

export function followKiosk({ onState, onLost }) {
  listeners = { onState, onLost };
  document.addEventListener("visibilitychange", lead);
  lead();
}

function lead() {
  leave();
  if (document.hidden) return;
  [role, rank] = ["leader", Date.now() + Math.random()];
  claim();
  events = new EventSource("/api/events");
  events.onerror = lose;
  events.onmessage = ({ data }) => share({ state: JSON.parse(data) });
}

/** Every window that yields says so. */
function claim() {
  hasFollowers = false;
  windows.postMessage({ claim: rank });
}

function follow() {
  closeStreams();
  role = "follower";
  windows.postMessage({ following: true });
  unlessHeardFrom(lead);
}

function leave() {
  if (role) windows.postMessage({ left: role });
  role = null;
  clearTimeout(timer);
  closeStreams();
  showMirror(false);
}

function lose() {
  leave();
  timer = setTimeout(lead, RETRY_MILLISECONDS);
  listeners.onLost();
}

function closeStreams() {
  events?.close();
  watchPatches(null);
}

function unlessHeardFrom(then) {
  clearTimeout(timer);
  timer = setTimeout(then, SILENCE_MILLISECONDS);
}

function share(news) {
  if (hasFollowers) windows.postMessage(news);
  return take(news);
}

function take({ state, patch }) {
  if (patch) return paint(patch);
  const hasMirror = !WITHOUT_CAMERA.includes(state.screen);
  showMirror(hasMirror);
  if (role === "leader") watchPatches(hasMirror && ((patch) => share({ patch })));
  unlessHeardFrom(role === "leader" ? lose : lead);
  listeners.onState(state);
}

windows.onmessage = ({ data: news }) => {
  if (role === "follower") {
    if (news.claim) follow();
    else if (news.left === "leader") lead();
    else if (news.state || news.patch) take(news);
  } else if (role === "leader") {
    if (news.claim > rank) follow();
    else if (news.claim || news.left) claim();
    else if (news.following) hasFollowers = true;
  }
};
