import { element } from "../dom.js";
import { hush, redraw, request } from "./api.js";
import { t } from "./text.js";
import { button, card, form, labelled, row } from "./widgets.js";

export function signIn(session) {
  if (!session.has_password) {
    return card("sign_in", element("p", {}, t("no_password")), element("code", { dir: "ltr" }, session.password_command));
  }
  const password = element("input", { type: "password", name: "password", required: true, autocomplete: "current-password" });
  const submit = async () => {
    const typed = password.value;
    password.value = "";
    await request("POST", "session", { password: typed });
    hush();
    redraw();
  };
  return card("sign_in", form(submit, labelled(t("password"), password), row(button("sign_in", "check"))));
}
