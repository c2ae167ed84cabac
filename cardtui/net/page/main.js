// From the door to the lobby to the table: hear the host, and show what it says, in order.

import { label } from "./cards.js";
import { byId, element, memory } from "./dom.js";
import { Game } from "./game.js";
import { GoFishTable } from "./gofish.js";
import { FAR_BEHIND, hurry, slowDown } from "./motion.js";
import { Connection } from "./socket.js";
import { announce } from "./table.js";
import { WarTable } from "./war.js";

const TABLES = { gofish: GoFishTable, war: WarTable };
const RESULT_STAYS = 5000; // milliseconds at least, unless someone asks to go on
const SET_DEAL = "The deal is set, so the host could know the cards.";

let code = decodeURIComponent(location.hash.slice(1)).toUpperCase();
let token = memory.get(`seat ${code}`);
let isSeated = false;
let company = null;
let game = null; // the latest that the host has begun
let table = null; // the one on show, which may be an earlier game's
let wake = () => {};

const change = () =>
  new Promise((resolve) => {
    wake = resolve;
  });

const connection = new Connection({
  // Someone who is seated gives no code, so as not to take a new seat if theirs has gone.
  hello: () => ({
    code: isSeated ? "" : code,
    name: byId("name").value,
    token,
    game: game?.id,
    seen: game?.seen,
  }),
  trouble: (words) => {
    if (byId("trouble").textContent !== words) byId("trouble").textContent = words;
  },
  hear(message) {
    ({ Welcome: welcome, Refused: refuse, Company: meet, Begin: begin })[message.type]?.(message);
    if (message.type === "Frames") game.hear(message);
    if (message.type !== "Ping") wake();
  },
});

function welcome(message) {
  [token, isSeated] = [message.token, true];
  memory.set(`seat ${code}`, token);
  history.replaceState(null, "", `#${code}`);
  if (game?.unanswered) connection.send(game.unanswered);
}

function refuse({ reason, words }) {
  const sentence = `${words[0].toUpperCase()}${words.slice(1)}.`;
  if (reason === "closed" && table && game.isOver) {
    byId("trouble").textContent = sentence; // The result can still be looked at.
    company = null;
    return;
  }
  if (reason !== "moved") forgetSeat();
  byId("code-row").hidden = reason !== "code";
  showDoor(sentence);
}

function meet(message) {
  company = message;
  byId("title").textContent = company.game;
  byId("detail").textContent = company.deal_is_set ? "a set deal" : "";
  const notes = { away: " (away)", "stand-in": " (away)", computer: " (computer)" };
  const names = company.sitters.map(({ name, presence }, seat) => {
    const note = seat === company.you ? " (you)" : (notes[presence] ?? "");
    return element("li", { class: presence }, name ? name + note : "a free seat");
  });
  byId("sitters").replaceChildren(...names);
  byId("awaited").textContent =
    `Waiting for the host to deal. ${company.deal_is_set ? SET_DEAL : ""}`;
  table?.meet(company.sitters);
}

function begin(message) {
  game = new Game(message, connection);
}

function forgetSeat() {
  token = "";
  memory.set(`seat ${code}`, "");
}

function show(id) {
  for (const part of ["door", "lobby", "table"]) byId(part).hidden = part !== id;
}

function showDoor(refusal) {
  [isSeated, company, game] = [false, null, null];
  byId("refusal").textContent = refusal;
  byId("code").value = code;
  show("door");
  table?.letGo?.();
  wake();
}

async function play(current) {
  table = new TABLES[current.family](current);
  table.meet(company?.sitters ?? []);
  byId("rules").replaceChildren(...current.rules.map((rule) => element("p", {}, rule)));
  show("table");
  for (const told of current.story) table.recall(told);
  if (company?.deal_is_set) table.note(SET_DEAL);
  let offered = null;
  while (current.frames.length || (current === game && !current.isOver)) {
    if (current.frames.length) {
      if (current.frames.length > FAR_BEHIND) hurry();
      await table.show(current.frames.shift());
      continue;
    }
    slowDown();
    const prompt = current.next?.prompt;
    if (prompt?.type === "Wait") table.wait(prompt.seat);
    if (prompt?.type === "Decide" && offered !== current.next) table.decide(current.next.moves);
    offered = current.next;
    await change();
  }
  slowDown();
  if (current.isOver) await showResult(current);
  table.rest();
  table = null;
}

async function showResult(current) {
  let [isRead, isDone] = [false, false];
  setTimeout(() => {
    isRead = true;
    wake();
  }, RESULT_STAYS);
  table.finish(current.next, () => {
    isDone = true;
    wake();
  });
  const hasMovedOn = () => game !== current || company?.is_playing === false;
  while (!isDone && game && !(isRead && hasMovedOn())) await change();
  if (game && !company) showDoor(byId("trouble").textContent);
}

async function attend() {
  let played = null;
  for (;;) {
    if (game && game !== played) {
      played = game;
      await play(game);
      continue;
    }
    if (company && byId("lobby").hidden) {
      show("lobby");
      announce(byId("awaited").textContent);
    }
    await change();
  }
}

byId("door").addEventListener("submit", (event) => {
  event.preventDefault();
  code = byId("code").value.trim().toUpperCase();
  token ||= memory.get(`seat ${code}`);
  memory.set("name", byId("name").value);
  byId("refusal").textContent = "";
  connection.open();
});
byId("leave").addEventListener("click", () => {
  connection.send({ type: "Bye" });
  connection.close();
  showDoor("");
});
byId("table").addEventListener("click", ({ target }) => {
  if (table?.game.frames.length && !target.closest("button")) hurry();
});
byId("open-help").addEventListener("click", () => byId("help").showModal());
byId("close-help").addEventListener("click", () => byId("help").close());
for (const id of ["speed", "hands-on"]) {
  byId(id).value = memory.get(id) || byId(id).value;
  byId(id).addEventListener("change", () => memory.set(id, byId(id).value));
}
addEventListener("keydown", ({ key, ctrlKey, altKey, metaKey }) => {
  if (!table || ctrlKey || altKey || metaKey || byId("help").open) return;
  const typed = { T: "10", 0: "10" }[key.toUpperCase()] ?? key.toUpperCase();
  for (let rank = 2; rank <= 14; rank += 1) if (label(rank) === typed) table.pick?.(rank);
  if (key === " " && table.game.frames.length) hurry();
});
addEventListener("hashchange", () => location.reload()); // another table's code was scanned

byId("name").value = memory.get("name");
byId("code-row").hidden = code !== "";
if (token) connection.open();
else showDoor("");
attend();
