// A kiosk's touch screen has no keyboard of its own, so one appears under the field being typed in.
import { element } from "../dom.js";
import { t } from "./text.js";
import { row } from "./widgets.js";

const LAYOUTS = [
  { name: "abc", rows: ["1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm "] },
  { name: "ABC", rows: ["1234567890", "QWERTYUIOP", "ASDFGHJKL-", "ZXCVBNM "] },
  { name: "#+=", rows: ["!@#$%^&*()", "-_=+[]{}\\|", ";:'\",.<>/?", "`~ "] },
  { name: "أبج", rows: ["ضصثقفغعهخحج", "شسيبلاتنمكط", "ذدءؤرىةوزظ", "أإآئ، "] },
];
const ARABIC = 3;
const FIELDS = "textarea, input:not([type]), input[type='password']";

const keys = element("div", { className: "keys", dir: "ltr", onpointerdown: (event) => event.preventDefault() });

export function offerKeyboard() {
  addEventListener("focusin", ({ target }) => {
    if (!target.matches(FIELDS)) return;
    showKeys(target, target.type !== "password" && t.language === "ar" ? ARABIC : 0);
    target.closest("label").after(keys);
    if (keys.getBoundingClientRect().bottom > innerHeight) target.closest("label").scrollIntoView();
  });
}

function showKeys(field, layout) {
  const key = (label, onclick) => element("button", { type: "button", className: "quiet", tabIndex: -1, onclick }, label);
  const put = (text, erasing = 0) => {
    const { selectionStart: start, selectionEnd: end } = field;
    field.setRangeText(text, start === end ? Math.max(start - erasing, 0) : start, end, "end");
    field.dispatchEvent(new Event("input"));
  };
  const rows = LAYOUTS[layout].rows.map((letters) => row(...[...letters].map((letter) => key(letter.trim() || "␣", () => put(letter)))));
  const next = (layout + 1) % LAYOUTS.length;
  rows.at(-1).prepend(key(LAYOUTS[next].name, () => showKeys(field, next)));
  rows.at(-1).append(key("←", () => put("", 1)));
  keys.replaceChildren(...rows);
}
