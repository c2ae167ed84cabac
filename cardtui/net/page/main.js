// From the door to the lobby to the table: hear the host, and show what it says, in order.

import { label } from "./cards.js";
import { byId, element, memory } from "./dom.js";
import { Door } from "./door.js";
import { Game } from "./game.js";
import { GoFishTable } from "./gofish.js";
import { FAR_BEHIND, hurry, slowDown } from "./motion.js";
import { SET_DEAL, showRoster } from "./roster.js";
import { Connection } from "./socket.js";
import { WarTable } from "./war.js";

const TABLES = { gofish: GoFishTable, war: WarTable };
const RESULT_STAYS = 5000; // milliseconds at least, unless someone asks to go on
const NOTE_STAYS = 20000;
const NO_TABLE = "No table answers. Check the Wi-Fi and the host's screen, and try again.";

const preferences = { type: "Preferences", is_waited_for: true };
let roster = null;
let game = null; // the latest that the host has begun
let table = null; // the one on show, which may be an earlier game's
let noteTimer = null;
let wake = () => {};

const change = () =>
  new Promise((resolve) => {
    wake = resolve;
  });

const door = new Door(() => connection.open());
const connection = new Connection({
  hello: () => ({
    ...door.hello,
    game: game?.id,
    seen: game?.seen,
    knows: ["people", "rules-2"],
    preferences,
  }),
  hear(message) {
    const hearers = { Welcome: welcome, Refused: refuse, Roster: meet, Note: note, Begin: begin };
    hearers[message.type]?.(message);
    if (message.type === "Frames") game.hear(message);
    if (message.type !== "Ping") wake();
  },
  cut(isGone) {
    if (door.isKnocking) return isGone && giveUp();
    const kept =
      game && !game.isOver ? " Your seat is kept. If there is a new link, open that." : "";
    const gone = `The host has gone, or the Wi-Fi has.${kept || " Trying again…"}`;
    sayTrouble(roster?.halt || (isGone ? gone : "Reconnecting…"));
  },
});

function prefer(changes) {
  connection.send(Object.assign(preferences, changes));
}

function sayTrouble(words) {
  if (byId("trouble").textContent !== words) byId("trouble").textContent = words;
}

function welcome({ token }) {
  door.welcome(token);
  byId("leave-game").hidden = false;
  sayTrouble("");
  if (game?.unanswered) connection.send(game.unanswered);
}

function refuse({ reason, words }) {
  const sentence = `${words[0].toUpperCase()}${words.slice(1)}.`;
  if (reason !== "moved") door.forgetSeat();
  if (reason === "closed" && table && game.isOver) {
    sayTrouble(sentence); // The result can still be looked at.
    roster = null;
    table.close();
    return;
  }
  showDoor(sentence, ["code", "closed"].includes(reason));
}

function giveUp() {
  connection.close();
  showDoor(NO_TABLE);
}

function leave() {
  connection.leave();
  door.forgetSeat();
  showDoor("");
}

function meet(message) {
  if (roster?.you === null && message.you !== null) note({ words: "" }); // They have a name now.
  roster = message;
  sayTrouble(roster.halt);
  showRoster(roster);
  table?.meet(roster);
}

function note({ words }) {
  byId("note").textContent = words;
  clearTimeout(noteTimer);
  if (words) noteTimer = setTimeout(() => note({ words: "" }), NOTE_STAYS);
}

function begin(message) {
  if (preferences.is_auto) prefer({ is_auto: false });
  game = new Game(message, connection, prefer);
}

function show(id) {
  for (const part of ["door", "lobby", "table"]) byId(part).hidden = part !== id;
}

function showDoor(refusal, asksForCode) {
  if (table) table.game.frames.length = 0;
  [roster, game, preferences.again_after] = [null, null, ""];
  sayTrouble("");
  note({ words: "" });
  byId("leave-game").hidden = true;
  door.show(refusal, asksForCode);
  show("door");
  wake();
}

async function play(current) {
  table = new TABLES[current.family](current);
  if (roster) table.meet(roster);
  byId("rules").replaceChildren(...current.rules.map((rule) => element("p", {}, rule)));
  show("table");
  for (const told of current.story) table.recall(told);
  if (roster?.deal_is_set) table.note(SET_DEAL);
  let offered = null;
  while (current.frames.length || (current === game && !current.isOver)) {
    if (current.frames.length) {
      if (current.frames.length > FAR_BEHIND) hurry();
      await table.show(current.frames.shift());
      continue;
    }
    slowDown();
    const prompt = current.next?.prompt;
    const isNew = offered !== `${current.seen} ${prompt?.type}`;
    offered = `${current.seen} ${prompt?.type}`;
    if (prompt?.type === "Decide" && isNew) table.decide(current.next.moves);
    if (prompt?.type === "Gesture" && isNew) table.handsOn.begin(prompt);
    if (!prompt || prompt.type === "Wait") table.wait(prompt?.seat);
    table.showWaiting?.();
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
  const playAgain = () => {
    prefer({ again_after: current.id });
    isDone = true;
    wake();
  };
  table.finish(current.next, playAgain, leave);
  if (!roster) table.close();
  const hasMovedOn = () => game !== current || roster?.is_playing === false;
  while (!isDone && game && !(isRead && hasMovedOn())) await change();
  if (game && !roster) showDoor(byId("trouble").textContent, true);
}

async function attend() {
  let played = null;
  for (;;) {
    if (game && game !== played) {
      played = game;
      await play(game);
      continue;
    }
    if (roster) show("lobby");
    await change();
  }
}

byId("leave").addEventListener("click", leave);
byId("leave-game").addEventListener("click", () => {
  byId("help").close();
  leave();
});
addEventListener("click", () => note({ words: "" }), { capture: true });
byId("table").addEventListener("click", ({ target }) => {
  if (table?.game.frames.length && !target.closest("button")) hurry();
});
byId("open-help").addEventListener("click", () => byId("help").showModal());
byId("close-help").addEventListener("click", () => byId("help").close());
for (const id of ["speed", "hands-on"]) {
  byId(id).value = memory.get(id) || byId(id).value;
  byId(id).addEventListener("change", () => memory.set(id, byId(id).value));
}
byId("hands-on").addEventListener("change", ({ target }) => prefer({ hands_on: target.value }));
prefer({ hands_on: byId("hands-on").value });
addEventListener("keydown", ({ key, ctrlKey, altKey, metaKey }) => {
  if (!table || ctrlKey || altKey || metaKey || byId("help").open) return;
  const typed = { T: "10", 0: "10" }[key.toUpperCase()] ?? key.toUpperCase();
  for (let rank = 2; rank <= 14; rank += 1) if (label(rank) === typed) table.pick?.(rank);
  if (key === " " && table.game.frames.length) hurry();
});
addEventListener("hashchange", () => location.reload()); // another table's code was scanned

if (door.isSeated) connection.open();
else showDoor("");
attend();
