import { advicePicture } from "../advice.js";
import { element } from "../dom.js";
import { redraw, request } from "./api.js";
import { t } from "./text.js";
import { button, card, help, isolated, livePicture, row } from "./widgets.js";

const COUNTDOWN_SECONDS = 3;
let findings = null;

export function cameraCheckCard() {
  const progress = element("div", { id: "camera-check", role: "status" }, ...(findings ? report(findings) : []));
  if (findings) requestAnimationFrame(() => progress.scrollIntoView({ block: "center" }));
  findings = null;
  const start = button("check_camera", "record", async () => {
    start.disabled = true;
    await check(progress).finally(() => (start.disabled = false));
  });
  return card("camera_check", help("camera_check_help"), row(start), progress);
}

async function check(node) {
  const [sentence, preview] = [element("h3"), livePicture()];
  node.replaceChildren(sentence, preview);
  node.scrollIntoView({ block: "center" });
  try {
    for (let countdown = COUNTDOWN_SECONDS; countdown > 0; countdown--) {
      sentence.textContent = t("ready", { countdown });
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
    if (!node.isConnected) return;
    sentence.textContent = t("checking");
    findings = await request("POST", "camera-check");
    if (node.isConnected) redraw();
  } finally {
    preview.removeAttribute("src");
    node.replaceChildren();
  }
}

function report({ outcome, rotation, faults }) {
  const isDecided = outcome !== "undecided";
  const sentence = t(`camera_${outcome}`, { rotation: isolated(`${rotation}°`) });
  return [
    element("p", { className: `note ${isDecided ? "done" : "folded"}` }, sentence, isDecided && !faults.length && ` ${t("no_faults")}`),
    ...faults.map((fault) => element("div", { className: "note folded fault" }, advicePicture(fault), element("p", {}, t(`fault_${fault}`)))),
  ];
}
