// The player's own page, where they change their password.

import * as api from "../api.js";
import { el, form } from "../dom.js";
import { pieces, t } from "../language.js";
import { session } from "../session.js";
import { mayHaveWorked, password } from "./password.js";

export async function account() {
  const { username, vip, has_password } = session.player;
  let unconfirmed = null;
  const send = (passwords) =>
    api.send("POST", "me/password", passwords).catch((refusal) => {
      // The try that got no answer may have worked, and then its password is the current one.
      if (
        refusal.code === "wrong_password" &&
        passwords.current_password === unconfirmed?.current_password
      ) {
        return api.send("POST", "me/password", {
          ...passwords,
          current_password: unconfirmed.new_password,
        });
      }
      throw refusal;
    });
  const change = form(
    async (passwords) => {
      await send(passwords).catch((refusal) => {
        if (!mayHaveWorked(refusal)) throw refusal;
        unconfirmed = passwords;
        throw new api.Refusal({ code: "password_unsure" });
      });
      unconfirmed = null;
      change.reset();
      return t("account.changed");
    },
    password(t("account.current"), "current_password", "current-password"),
    password(t("account.new"), "new_password", "new-password"),
    el("button.primary", t("account.change")),
  );
  const name = el("bdi", { id: "username" }, username);
  return el(
    "div.sheet",
    el("h1", t("account.title")),
    el("p", pieces(vip ? "account.who_vip" : "account.who", { name })),
    has_password && el("section.panel", el("h2", t("door.password")), change),
  );
}
