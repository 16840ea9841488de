// An operator's link, whose code signs a player in once.

import { asRefusal } from "./api.js";
import { session } from "./session.js";
import { launchCode, saveHistoryState, thisPage, thisTab } from "./storage.js";

/** A code that was used already is not new. Back, or the operator's page, may open it again. */
export const isNewLaunch = () => ![null, thisTab.get("launch code")].includes(launchCode());

// A new link may be another person's. So it ends the earlier visit, even if its code is refused.
if (isNewLaunch()) {
  thisTab.clear();
  thisPage.launch = session.farewell = null;
}

/** Trades a code in the address for a session, and then for the address of its table. */
export async function followLaunch() {
  const launch_code = launchCode();
  if (!launch_code) return;
  let table = null;
  try {
    if (isNewLaunch()) await session.begin({ launch_code });
    thisTab.set("launch code", launch_code);
    table = session.launch.table;
  } catch (error) {
    asRefusal(error);
    session.isLaunched = true;
    session.farewell = "door.link_spent";
  }
  // The code leaves the address bar and the browser's history only now, so a reload can retry it.
  saveHistoryState(table ? `#/tables/${table}` : "");
}
