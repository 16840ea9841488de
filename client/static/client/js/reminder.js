// Now and then, tells the player how long they have played and with what result.

import { ask } from "./dom.js";
import { formatDuration, formatList, t } from "./language.js";
import { formatWithCode, SIGNED, units } from "./money.js";
import { session } from "./session.js";
import { thisBrowser, thisTab } from "./storage.js";
import { wallets } from "./wallets.js";

const DEFAULT_MINUTES = 30;

let isAsking = false;

export const reminder = {
  get minutes() {
    return thisBrowser.get(`reminder:${session.player.id}`) ?? DEFAULT_MINUTES;
  },

  set minutes(minutes) {
    thisBrowser.set(`reminder:${session.player.id}`, minutes);
  },

  /** Resolves to true if the player was asked, and wants to stop. */
  async askIfDue() {
    if (isAsking || !session.player || !session.isSignedIn) return false;
    if (session.seconds - (thisTab.get("reminded") ?? 0) < 60 * this.minutes) return false;
    isAsking = true;
    const played = wallets.all.filter((it) => it === wallets.current || units(wallets.netOf(it)));
    const stops = await ask({
      title: t("reminder.title"),
      text: t("reminder.text", {
        time: formatDuration(Math.floor(session.seconds / 60), "minute"),
        net: formatList(played.map((it) => formatWithCode(wallets.netOf(it), it.currency, SIGNED))),
      }),
      yes: t("reminder.stop"),
      no: t("reminder.go_on"),
    });
    thisTab.set("reminded", session.seconds);
    isAsking = false;
    return stops;
  },
};
