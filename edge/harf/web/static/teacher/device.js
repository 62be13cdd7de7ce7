import { element, fill, icon } from "../dom.js";
import { change, poll, request, say } from "./api.js";
import { ask } from "./dialogs.js";
import { t } from "./text.js";
import { button, card, download, filePicker, help, isolated, labelled, row } from "./widgets.js";

const POLL_MILLISECONDS = 2000;
const LOW_SPACE_BYTES = 50 * 2 ** 20;

export async function device({ most_bytes: mostBytes }) {
  const report = await request("GET", "device");
  const health = element("div", { id: "health" });
  const details = element("ul", { dir: "ltr", lang: "en" });
  const show = (latest) => {
    health.replaceChildren(...healthRows(latest));
    const lines = technicalDetails(latest);
    fill(details, lines, () => lines.map((line) => element("li", {}, line)));
  };
  show(report);
  poll("device", health, POLL_MILLISECONDS, show);

  const restore = async (file) => {
    const { has_progress: hasProgress } = await request("GET", "overview"); // afresh: pupils may have begun since
    const progress = element("input", { type: "checkbox", name: "progress", defaultChecked: !hasProgress });
    if (!(await ask(t("confirm_restore"), "restore", labelled(t("restore_progress"), progress, "setting")))) return;
    const { notices } = await change("POST", `backup?progress=${progress.checked ? "replace" : "keep"}`, file, "restored");
    if (!notices) return;
    say(t("partly_restored"), "bad");
    scrollTo(0, 0);
  };
  const erase = async () => (await ask(t("confirm_erase"), "erase")) && change("POST", "erase", undefined, "erased");
  const shutDown = async () => {
    if (!(await ask(t("confirm_shutdown"), "shut_down"))) return;
    await request("POST", "shutdown");
    health.remove();
    say(t("shutting_down"), "busy");
  };
  return [
    card("health", health, element("details", {}, element("summary", {}, t("for_installer")), details)),
    card("backup", help("backup_help"), row(download("save_backup", "backup"), filePicker("restore", ".json", mostBytes.backup, restore))),
    modelCard(report.bundle, mostBytes.bundle),
    card("finishing", row(report.can_shut_down && button("shut_down", "power", shutDown), button("erase", "trash", erase, "quiet danger"))),
  ];
}

function modelCard(bundle, mostBytes) {
  const install = (file) => {
    say(t("installing"), "busy");
    return change("POST", "bundle", file, "installed");
  };
  const goBack = async () => (await ask(t("confirm_go_back"), "go_back")) && change("DELETE", `bundle?revision=${bundle.revision}`);
  return card(
    "model",
    element("p", { id: "bundle" }, t(bundle.installed ? "model_installed" : "model_own", bundle)),
    bundle.fault && element("p", { className: "note refused" }, t("model_fault")),
    help("model_help"),
    row(filePicker("install", "", mostBytes, install), bundle.can_go_back && button("go_back", "replay", goBack, "quiet")),
  );
}

function healthRows(report) {
  const { ok, camera_fault: cameraFault, buttons, temperature } = report;
  const reading = ok ? (report.backend_notice ? "on_cpu" : "working") : report.status?.kind === "starting" ? "starting" : "stopped";
  const storageFault = report.storage_fault?.[t.language] ?? (report.notices.length > 0 ? t("notices") : null);
  const wiring = report.last_press ? t("last_press", { button: t(report.last_press) }) : t("press_one");
  const heat = temperature === null ? t("no_sensor") : isolated(`${temperature.toFixed(0)} °C`);
  const strain = report.throttling?.length > 0 && t(report.throttling.includes("undervoltage") ? "weak_power" : "slowed");
  return [
    ["reading", reading === "working", t(reading)],
    ["camera", !cameraFault, t(cameraFault ? `camera_${cameraFault}` : report.demo ? "demo" : report.source ? "camera_working" : "starting")],
    ["storage", !storageFault && report.free_bytes > LOW_SPACE_BYTES, storageFault ?? t("free", { size: Math.floor(report.free_bytes / 2 ** 20) })],
    buttons && buttons !== "ok" ? ["buttons", false, t("buttons_fault")] : ["buttons", true, buttons ? wiring : t("not_in_use")],
    ["heat", !report.hot && !strain, heat, strain],
    ["speech", true, t(report.can_speak ? "working" : "no_speech")],
  ].map(([name, good, sentence, detail]) =>
    element(
      "div",
      { className: "item" },
      icon(good ? "check" : "warning", good ? "good" : "danger"),
      element("p", {}, element("b", {}, `${t(name)}: `), sentence, detail && element("small", {}, detail)),
    ),
  );
}

/** The board's and its libraries' own words, which exist only in English. */
function technicalDetails({ version, board, backend, backend_notice: notice, status, source, camera, buttons, storage, throttling, bundle }) {
  const lines = [`Harf ${version}`, board, backend, notice, status?.detail, source, camera, buttons, storage, throttling?.join(", "), bundle.fault];
  return lines.filter((line) => line && line !== "ok");
}
