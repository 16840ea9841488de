import { el, labelled } from "../dom.js";
import { t } from "../language.js";

/** The request may have taken effect, although no answer says so. */
export const mayHaveWorked = (refusal) => refusal.isTransient && refusal.status !== 429;

/** A field that can show what was typed. One for a new password states the rules. */
export function password(label, name, autocomplete, { mayBeNew } = {}) {
  const rules = (mayBeNew || autocomplete === "new-password") && `${name}-rules`;
  const input = el("input", {
    name,
    type: "password",
    autocomplete,
    autocapitalize: "none",
    spellcheck: "false",
    required: true,
    "aria-describedby": rules,
  });
  const toggle = el("button", { type: "button", "aria-pressed": "false" }, t("account.show"));
  toggle.addEventListener("click", () => {
    input.type = input.type === "password" ? "text" : "password";
    toggle.ariaPressed = input.type === "text";
  });
  return [
    el("div.password", labelled(label, input), toggle),
    rules && el("p.hint", { id: rules }, t("account.rules")),
  ];
}
