// Registering, signing in, and changing the password.

import * as api from "../api.js";
import { el, form, labelled } from "../dom.js";
import { session } from "../session.js";
import { thisTab } from "../storage.js";

const password = (name, autocomplete) =>
  el("input", { name, type: "password", autocomplete, required: true });

export const door = (enter) => (session.hasPassword ? signIn(enter) : wayBack());

function wayBack() {
  const farewell = thisTab.get("farewell");
  thisTab.set("farewell", null);
  return el(
    "div.door",
    el("div", el("h1", "Take a seat"), el("p", "Open the tables from your casino's own site.")),
    farewell && el("div.panel", el("p.farewell", { role: "alert" }, farewell)),
  );
}

function signIn(enter) {
  const wanted = location.hash.startsWith("#/tables/");
  const farewell = thisTab.get("farewell") ?? (wanted && "Sign in or register to sit down.");
  thisTab.set("farewell", null);

  async function submit(credentials, button) {
    if (button?.value === "register") await api.send("POST", "players", credentials);
    await session.begin(credentials);
    await enter();
  }

  const username = {
    name: "username",
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
  };
  return el(
    "div.door",
    el(
      "div",
      el("h1", "Take a seat"),
      el(
        "p",
        "Red Dog and Three Card Poker, from a shuffle that your own browser checks after every round.",
      ),
      el("p", "New players start with play money, which has no cash value."),
    ),
    el(
      "div.panel",
      farewell && el("p.farewell", { role: "alert" }, farewell),
      form(
        submit,
        labelled("Username", el("input", { ...username, required: true })),
        labelled("Password", password("password", "current-password")),
        el(
          "div.buttons",
          el("button.primary", "Sign in"),
          el("button", { value: "register" }, "Register"),
        ),
      ),
    ),
  );
}

export async function account() {
  const { username, vip } = session.player;
  const change = form(
    async (passwords) => {
      await api.send("POST", "me/password", passwords);
      change.reset();
      return "Your password is changed.";
    },
    labelled("Current password", password("current_password", "current-password")),
    labelled("New password", password("new_password", "new-password")),
    el("button.primary", "Change password"),
  );
  return el(
    "div.sheet",
    el("h1", "Account"),
    el("p", "Signed in as ", el("bdi", { id: "username" }, username), vip && ", a VIP player", "."),
    session.hasPassword && el("section.panel", el("h2", "Password"), change),
  );
}
