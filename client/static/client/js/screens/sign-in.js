// Signing in, registering, or setting a new password with support's code.

import * as api from "../api.js";
import { el, fill, form, labelled } from "../dom.js";
import { t } from "../language.js";
import { lobbyLink } from "../operator-links.js";
import { operator } from "../operator.js";
import { session } from "../session.js";
import { site } from "../site.js";
import { saveHistoryState, thisPage } from "../storage.js";
import { mayHaveWorked, password } from "./password.js";

const FORGOT = "#/forgot";
const AS_TYPED = { autocapitalize: "none", spellcheck: "false", required: true };

/** The notice of why the player must sign in, if there is one. It is shown once. */
export function farewell(otherwise) {
  const key = session.farewell ?? otherwise;
  session.farewell = null;
  return key && el("p.farewell", { role: "alert" }, t(key));
}

export function signInScreen(enter, signal) {
  if (!session.offersSignIn) return backToOperator(signal);
  return location.hash === FORGOT ? resetForm(enter) : signInForm(enter);
}

function backToOperator(signal) {
  const [why, back] = [farewell(), el("div")];
  const panel = el("div.panel", why, back);
  function draw() {
    fill(back, lobbyLink(t("door.back", { name: operator.name })));
    panel.hidden = !panel.textContent;
  }
  draw();
  site.handlesChanged.add(draw, signal);
  return el("div.door", el("div", el("h1", t("door.title")), el("p", t("door.from_site"))), panel);
}

/** The API has one code for whatever was wrong. `wrong` says what it means in this form. */
const begin = (credentials, wrong) =>
  session.begin(credentials).then(
    () => noteSent(null),
    (refusal) => {
      throw refusal.status === 401 ? new api.Refusal(wrong) : refusal;
    },
  );

/** Remembers, even over a reload, a one-time request whose answer may have been lost. */
function noteSent(what) {
  thisPage.sent = what;
  saveHistoryState();
}

/** Resolves to the refusal if the name is taken, but perhaps by this player's own last try. */
async function register(credentials) {
  try {
    await api.send("POST", "players", credentials);
    noteSent(credentials.username);
  } catch (refusal) {
    if (mayHaveWorked(refusal)) noteSent(credentials.username);
    if (refusal.code === "username_taken" && thisPage.sent === credentials.username) return refusal;
    throw refusal;
  }
}

function signInForm(enter) {
  async function submit(credentials, button) {
    const taken = button?.value === "register" && (await register(credentials));
    await begin(credentials, taken || { code: "wrong_sign_in", attr: "password" });
    await enter();
  }

  const { registration } = operator;
  const username = el("input", { name: "username", autocomplete: "username", ...AS_TYPED });
  return el(
    "div.door",
    el(
      "div",
      el("h1", t("door.title")),
      el("p", t("door.pitch")),
      registration && el("p", t("door.play_money")),
    ),
    el(
      "div.panel",
      farewell(location.hash.startsWith("#/tables/") && "door.sign_in_first"),
      form(
        submit,
        labelled(t("door.username"), username),
        password(t("door.password"), "password", "current-password", { mayBeNew: registration }),
        el(
          "div.buttons",
          el("button.primary", t("door.sign_in")),
          registration && el("button", { value: "register" }, t("door.register")),
        ),
      ),
      el("a.aside", { href: FORGOT }, t("door.forgot")),
      el("div", lobbyLink(t("door.back", { name: operator.name }))),
    ),
  );
}

function resetForm(enter) {
  async function submit({ reset_code, password }) {
    // A long code is often broken into lines on its way from support.
    const credentials = { reset_code: reset_code.replace(/\s/g, ""), password };
    const wrong = thisPage.sent === FORGOT ? { code: "reset_spent" } : { code: "reset_code" };
    await begin(credentials, { ...wrong, attr: "reset_code" }).catch((refusal) => {
      if (!mayHaveWorked(refusal)) throw refusal;
      noteSent(FORGOT);
      throw new api.Refusal({ code: "password_unsure" });
    });
    session.farewell = "account.changed";
    saveHistoryState("#/");
    await enter();
  }

  const code = el("input", { name: "reset_code", autocomplete: "one-time-code", ...AS_TYPED });
  return el(
    "div.door",
    el("div", el("h1", t("door.forgot")), el("p", t("door.ask_support"))),
    el(
      "div.panel",
      form(
        submit,
        labelled(t("door.reset_code"), code),
        password(t("account.new"), "password", "new-password"),
        el("div.buttons", el("button.primary", t("door.reset"))),
      ),
      el("a.aside", { href: "#/" }, t("door.to_sign_in")),
    ),
  );
}
