import { element } from "../dom.js";
import { hush, request } from "./api.js";
import { t } from "./text.js";
import { button, card, form, labelled, row } from "./widgets.js";

const LAYOUTS = [
  ["1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm"],
  ["1234567890", "QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"],
  ["!@#$%^&*()", "-_=+[]{}\\|", ";:'\",.<>/?", "`~ "],
  ["ضصثقفغعهخحج", "شسيبلاتنمكط", "ذدءؤرىةوزظ", "أإآئ"],
];

export function signIn(session) {
  if (!session.has_password) {
    return card("sign_in", element("p", {}, t("no_password")), element("code", { dir: "ltr" }, "harf password"));
  }
  const password = element("input", { type: "password", name: "password", required: true, autocomplete: "current-password" });
  const keys = element("div", { className: "keys", dir: "ltr", hidden: true });
  const submit = async () => {
    const typed = password.value;
    password.value = "";
    await request("POST", "session", { password: typed });
    hush();
    dispatchEvent(new Event("changed"));
  };
  showKeys(keys, password, 0);
  const offerKeys = session.local && button("keyboard", "keyboard", () => (keys.hidden = !keys.hidden), "quiet");
  return card("sign_in", form(submit, labelled(t("password"), password), keys, row(button("sign_in", "check"), offerKeys)));
}

/** A kiosk's touch screen has no keyboard of its own. */
function showKeys(keys, input, layout) {
  const key = (label, onclick) => element("button", { type: "button", className: "quiet", onclick }, label);
  const rows = LAYOUTS[layout].map((letters) => row(...[...letters].map((letter) => key(letter, () => (input.value += letter)))));
  rows.at(-1).prepend(key(["ABC", "#+=", "أبج", "abc"][layout], () => showKeys(keys, input, (layout + 1) % LAYOUTS.length)));
  rows.at(-1).append(key("←", () => (input.value = input.value.slice(0, -1))));
  keys.replaceChildren(...rows);
}
