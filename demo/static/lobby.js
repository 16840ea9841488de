// The operator's own page. It asks its server for a launch URL, and opens that in a frame.

const POLL_MS = 500;
const UNREACHED = "The demo is not answering. Start it again with: make demo";

const [balance, calls, deposit, fault, games, gift, lobby, news, pause, problem, said] =
  "balance calls deposit fault games gift lobby news pause problem said"
    .split(" ")
    .map((id) => document.getElementById(id));

let table = null;

function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function ask(path, body) {
  const request = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => Promise.reject(new Error(UNREACHED)));
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.msg);
  return answer;
}

async function attempt(action) {
  problem.textContent = news.textContent = "";
  await action().catch((error) => (problem.textContent = error.message));
}

async function launch(kind, game) {
  const { launch_url } = await ask(`/launch/${kind}`, { game });
  table?.remove();
  // A new frame each time, since Back would undo a change of `src` and leave the frame blank.
  table = el("iframe", { id: "table", title: "The table", src: launch_url, name: kind });
  history.pushState("table", "");
  lobby.hidden = true;
  lobby.after(table);
  table.scrollIntoView();
}

function closeTable() {
  table?.remove();
  [table, lobby.hidden] = [null, false];
}

function gameItem({ identifier, title, payout, demo_available }) {
  const button = (label, kind, className) => {
    const onclick = () => attempt(() => launch(kind, identifier));
    return el("button", { className, onclick, ariaLabel: `${label} ${title}` }, label);
  };
  return el(
    "li",
    {},
    el("h3", {}, title),
    el("p", {}, `Returns ${payout.toFixed(2)}%`),
    button("Play", "real", "primary"),
    demo_available ? button("Try", "demo", "") : "",
  );
}

function callItem({ id, at, route, sent, status, answer }) {
  let [what, request] = [route.slice(1), sent];
  try {
    const fields = JSON.parse(sent);
    request = JSON.stringify(fields, null, 1);
    what = fields.transactions?.map((it) => `${it.type} ${it.amount ?? ""}`).join(", ") ?? what;
    if (fields.issue_id) what = `free bets ${fields.amount}`;
  } catch {
    // What cannot be read is shown as it came.
  }
  const outcome = status === 200 ? answer.balance : status === 400 ? "refused" : "failed";
  const summary = [el("time", {}, at), el("b", {}, what), el("span", {}, outcome)];
  const wire = `POST ${route}\n${request}\n\n${status}\n${JSON.stringify(answer, null, 1)}`;
  const details = el("details", {}, el("summary", {}, ...summary), el("pre", {}, wire));
  return el("li", { id, className: status === 200 ? "" : "bad" }, details);
}

function draw(state) {
  if (balance.value !== state.balance) balance.value = state.balance;
  if (document.activeElement !== fault) fault.value = state.fault;
  // Calls that are shown already are left alone, so that one that is open stays open.
  for (const call of state.calls) {
    if (!document.getElementById(call.id)) calls.prepend(callItem(call));
  }
  while (calls.children.length > state.calls.length) calls.lastChild.remove();
  if (problem.textContent === UNREACHED) problem.textContent = "";
}

async function watch() {
  await ask("/state").then(draw, (error) => (problem.textContent = error.message));
  setTimeout(watch, POLL_MS);
}

const casino = () => new URL(table.src).origin;

function tell(message) {
  table?.contentWindow.postMessage(message, casino());
}

async function addMoney(currency) {
  await ask("/deposit", { currency });
  tell({ type: "refresh" });
}

async function giveFreeBets() {
  await ask("/free-bets", {});
  news.textContent = "Ann has 5 more free bets of 1.00. Press Play at a White Low table.";
  tell({ type: "refresh" });
}

addEventListener("message", ({ source, origin, data }) => {
  // Any window can post a message, so take only the table's.
  if (!table || source !== table.contentWindow || origin !== casino()) return;
  if (data.type === "ready") {
    tell({ type: "handle", events: table.name === "real" ? ["leave", "deposit"] : ["leave"] });
    if (pause.checked) tell({ type: "pause" });
  }
  if (data.type === "deposit") attempt(() => addMoney(data.currency));
  if (data.type === "leave") closeTable();
  said.value = data.type;
});

addEventListener("popstate", closeTable);
deposit.onclick = () => attempt(addMoney);
gift.onclick = () => attempt(giveFreeBets);
pause.onchange = () => tell({ type: pause.checked ? "pause" : "resume" });
fault.onchange = () => attempt(() => ask("/fault", { fault: fault.value }));
attempt(async () => games.append(...(await ask("/games")).games.map(gameItem)));
watch();
