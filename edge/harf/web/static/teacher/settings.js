import { element, translator } from "../dom.js";
import { change, request, say } from "./api.js";
import { cameraCheckCard } from "./camera_check.js";
import { ask } from "./dialogs.js";
import { t } from "./text.js";
import { button, card, form, labelled, row, savedOnChange } from "./widgets.js";

const nameOf = (setting) => translator("settings")(setting, {}, t.language);
const PINS = ["previous", "choose", "next", "light"];

export function settings({ settings: values, defaults, network }, session) {
  const save = (name, value) => change("POST", "settings", { [name]: value });
  const toggle = (name, defaultChecked = values[name], onToggle = (on) => save(name, on), label = nameOf(name)) =>
    savedOnChange((box) => onToggle(box.checked), labelled(label, element("input", { type: "checkbox", name, defaultChecked }), "setting"));
  const choice = (name, choices, text = String) => {
    const all = [...new Set([...choices, defaults[name], values[name]])].sort((a, b) => a - b);
    const options = all.map((value) => element("option", { value, defaultSelected: value === values[name] }, text(value)));
    return savedOnChange((menu) => save(name, all[menu.selectedIndex]), labelled(nameOf(name), element("select", { name }, ...options), "setting"));
  };
  const switchNetwork = async (on) => (on || session.local || (await ask(t("confirm_network"), "go_on"))) && change("POST", "network", { on });
  return [
    card(
      "for_pupils",
      choice("hold_seconds", [0.2, 0.4, 0.5, 0.7, 1, 1.5, 2]),
      choice("language", ["ar", "en"], (code) => t("language_name", {}, code)),
      choice("hand", ["right", "left"], (side) => t(side)),
      choice("idle_seconds", [30, 60, 120, 300, 900]),
      toggle("hand_only"),
      toggle("speak"),
      toggle("dwell"),
    ),
    cameraCheckCard(),
    card("hardware", choice("rotation", [0, 90, 180, 270], (degrees) => `${degrees}°`), toggle("buttons"), values.buttons && pinsForm(values.pins, save)),
    card("access", toggle("network", network, switchNetwork, t("network")), passwordForm()),
  ];
}

function pinsForm(pins, save) {
  const inputs = PINS.map((name, place) => element("input", { type: "number", name, min: 2, max: 27, required: true, value: pins[place] }));
  const fields = inputs.map((input) => labelled(`${t(input.name)} (GPIO)`, input, "setting"));
  return form(() => save("pins", inputs.map((input) => input.valueAsNumber)), ...fields, row(button("save", "check", null, "quiet")));
}

function passwordForm() {
  const present = element("input", { type: "password", name: "present", required: true, autocomplete: "current-password" });
  const fresh = element("input", { type: "password", name: "new", required: true, minLength: 8, autocomplete: "new-password" });
  const submit = async () => {
    await request("POST", "password", { present: present.value, new: fresh.value });
    present.value = fresh.value = "";
    say(t("saved"));
  };
  return form(submit, labelled(t("present_password"), present), labelled(t("new_password"), fresh), row(button("change_password", "check", null, "quiet")));
}
