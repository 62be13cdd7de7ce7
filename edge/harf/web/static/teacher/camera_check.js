import { advicePicture } from "../advice.js";
import { element } from "../dom.js";
import { redraw, request } from "./api.js";
import { withLivePicture } from "./dialogs.js";
import { t } from "./text.js";
import { button, card, help, isolated, row } from "./widgets.js";

const COUNTDOWN_SECONDS = 3;
let findings = null;

export function cameraCheckCard() {
  const outcome = element("div", { id: "camera-check", role: "status" }, ...(findings ? report(findings) : []));
  if (findings) requestAnimationFrame(() => outcome.scrollIntoView({ block: "center" }));
  findings = null;
  const start = () => {
    outcome.replaceChildren();
    return withLivePicture(check);
  };
  return card("camera_check", help("camera_check_help"), row(button("check_camera", "record", start)), outcome);
}

async function check(dialog, show) {
  for (let countdown = COUNTDOWN_SECONDS; countdown > 0; countdown--) {
    show(t("ready", { countdown }), 0);
    await new Promise((resolve) => setTimeout(resolve, 1000));
    if (!dialog.open) return;
  }
  show(t("checking"), 0.5);
  dialog.querySelector("button").disabled = true; // once it is asked, the kiosk cannot be stopped
  findings = await request("POST", "camera-check");
  redraw();
}

function report({ outcome, rotation, faults }) {
  const isDecided = outcome !== "undecided";
  const sentence = t(`camera_${outcome}`, { rotation: isolated(`${rotation}°`) });
  return [
    element("p", { className: `note ${isDecided ? "done" : "folded"}` }, sentence, isDecided && !faults.length && ` ${t("no_faults")}`),
    ...faults.map((fault) => element("div", { className: "note folded fault" }, advicePicture(fault), element("p", {}, t(`fault_${fault}`)))),
  ];
}
