// The long lists that History and the statement share.

import * as api from "../api.js";
import { el, fill, form } from "../dom.js";
import { t } from "../language.js";
import { wallets } from "../wallets.js";

const PAGE = 25;

/** The list from which a round was opened: its path, its length and the row. */
let lastPlace = null;

/**
 * A list of the API, as a table that grows by a page at a time and follows the server. `describe`
 * gets the rows and a maker of links to rounds, and returns the table.
 */
export async function paged(path, signal, describe) {
  const place = lastPlace?.path === path ? lastPlace : null;
  const list = el("div");
  let [rows, next] = [[], null];
  let [reads, shown] = [0, 0];

  const link = (row, round, label) => {
    const onclick = () => (lastPlace = { path, length: rows.length, id: row.id });
    const marks = { "data-row": row.id, "data-last-place": row.id === place?.id && "" };
    return el("a", { href: `#/rounds/${round}`, onclick, ...marks }, label);
  };

  /** Reads on from `from` until there are `length` rows. */
  async function read(from, length) {
    const number = ++reads;
    let { rows: found, next: following } = from;
    while (following && found.length < length) {
      const page = await api.page(following, { signal });
      [found, following] = [[...found, ...page.results], page.next];
    }
    if (number < shown) return; // A later read has overtaken this one.
    shown = number;
    [rows, next] = [found, following];
    const focused = list.contains(document.activeElement) && document.activeElement.dataset.row;
    fill(list, describe(rows, link));
    if (focused) list.querySelector(`[data-row="${focused}"]`)?.focus({ preventScroll: true });
    older.hidden = !next;
  }

  const readAfresh = () =>
    read({ rows: [], next: `${path}limit=${PAGE}` }, rows.length || place?.length || 1);
  const older = form(
    async () => {
      await read({ rows, next }, rows.length + 1);
      if (!next) list.firstChild.focus({ preventScroll: true });
    },
    el("button", t("history.older")),
  );
  lastPlace = null;
  // Money may move while the first page is on its way.
  wallets.moved.add(() => readAfresh().catch(api.asRefusal), signal);
  await readAfresh();
  return [list, older];
}
