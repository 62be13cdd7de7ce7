import { element, icon } from "../dom.js";
import { change, checkSize, request, say } from "./api.js";
import { t } from "./text.js";
import { button, card, download, filePicker, help, isolated, repeatWhileShown, row } from "./widgets.js";

const POLL_MILLISECONDS = 2000;
const LOW_SPACE_BYTES = 50 * 2 ** 20;

export async function device() {
  const report = await request("GET", "device");
  const health = element("div", { id: "health" }, ...healthRows(report));
  setTimeout(() => repeatWhileShown(health, POLL_MILLISECONDS, async () => {
    if (health.isConnected) health.replaceChildren(...healthRows(await request("GET", "device")));
  }), POLL_MILLISECONDS);

  const restore = async (file) => {
    if (!confirm(t("confirm_restore"))) return;
    const { notices } = await change("POST", "backup", checkSize(file, 8), "restored");
    if (!notices) return;
    say(t("partly_restored"), "bad");
    scrollTo(0, 0);
  };
  const erase = () => confirm(t("confirm_erase")) && change("POST", "erase", undefined, "erased");
  const shutDown = async () => {
    if (!confirm(t("confirm_shutdown"))) return;
    await request("POST", "shutdown");
    health.remove();
    say(t("shutting_down"), "busy");
  };
  return [
    card("health", health),
    card("backup", help("backup_help"), row(download("save_backup", "backup"), filePicker("restore", ".json", restore))),
    modelCard(report.bundle),
    card("finishing", row(report.can_shut_down && button("shut_down", "power", shutDown), button("erase", "trash", erase, "quiet danger"))),
  ];
}

function modelCard(bundle) {
  const install = (file) => {
    say(t("installing"), "busy");
    return change("POST", "bundle", checkSize(file, 64), "installed");
  };
  return card(
    "model",
    element("p", { id: "bundle" }, t(bundle.installed ? "model_installed" : "model_own", bundle)),
    bundle.fault && element("p", { className: "note refused", dir: "ltr" }, bundle.fault),
    help("model_help"),
    row(filePicker("install", "", install), bundle.can_go_back && button("go_back", "replay", () => change("DELETE", "bundle"), "quiet")),
  );
}

function healthRows(report) {
  const { ok, backend, camera_fault: cameraFault, buttons, temperature, throttling } = report;
  const storageFault = report.storage_fault?.[t.language] ?? (report.notices.length > 0 ? t("notices") : null);
  const wiring = report.last_press ? t("last_press", { button: t(report.last_press) }) : t("press_one");
  const heat = temperature === null ? t("no_sensor") : isolated(`${temperature.toFixed(0)} °C`);
  return [
    ["reading", ok && !report.backend_notice, ok ? `${t("working")} (${backend})` : t("stopped"), report.backend_notice ?? report.status?.detail],
    ["camera", !cameraFault, cameraFault ? t("camera_fault") : report.demo ? t("demo") : isolated(report.source ?? ""), cameraFault && report.camera],
    ["storage", !storageFault && report.free_bytes > LOW_SPACE_BYTES, storageFault ?? t("free", { size: Math.floor(report.free_bytes / 2 ** 20) })],
    buttons && buttons !== "ok" ? ["buttons", false, t("stopped"), buttons] : ["buttons", true, buttons ? wiring : t("not_in_use")],
    ["heat", !report.hot && !throttling?.length, heat, throttling?.join(", ")],
    ["speech", true, t(report.can_speak ? "working" : "no_speech")],
    ["board", true, isolated(report.board), `Harf ${report.version}`],
  ].map(([name, good, sentence, detail]) =>
    element(
      "div",
      { className: "item" },
      icon(good ? "check" : "warning", good ? "good" : "danger"),
      element("p", {}, element("b", {}, `${t(name)}: `), sentence, detail && element("small", {}, isolated(detail))),
    ),
  );
}
