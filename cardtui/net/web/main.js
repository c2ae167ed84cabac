// From the door to the lobby to the table: hear the host, and show what it says, in order.

import { announce, note, sayTrouble } from "./announce.js";
import { byId } from "./dom.js";
import { Door } from "./door.js";
import { Game } from "./game.js";
import { GoFishTable } from "./gofish.js";
import { JuniorTable } from "./junior.js";
import { hurry, slowDown } from "./motion.js";
import { learn, SET_DEAL, showLobby } from "./roster.js";
import { Settings, showRules } from "./settings.js";
import { Connection } from "./socket.js";
import { holdBack } from "./taps.js";
import { WarTable } from "./war.js";

const TABLES = { gofish: GoFishTable, war: WarTable };
const FAR_BEHIND = 200; // frames; with more than this to show, the table catches up at once
const NO_TABLE = "No table answers. Check the Wi-Fi and the host's screen, and try again.";

let roster = null;
let game = null; // the latest that the host has begun
let table = null; // the one on show, which may be an earlier game's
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
    preferences: settings.preferences,
  }),
  hear(message) {
    const hearers = { Welcome: welcome, Refused: refuse, Roster: meet, Note: tell, Begin: begin };
    hearers[message.type]?.(message);
    if (message.type === "Frames") game.hear(message);
    if (message.type !== "Ping") wake();
  },
  cut(isGone) {
    if (door.isKnocking) return isGone ? giveUp() : door.sayFailing();
    const kept =
      game && !game.isOver ? " Your seat is kept. If there is a new link, open that." : "";
    const gone = `The host has gone, or the Wi-Fi has.${kept || " Trying again…"}`;
    sayTrouble(roster?.halt || (isGone ? gone : "Reconnecting…"));
  },
});
const settings = new Settings((preferences) => connection.send(preferences));

function welcome({ token }) {
  door.welcome(token);
  byId("leave-game").hidden = false;
  sayTrouble("");
  if (game?.unanswered) connection.send(game.unanswered);
}

function refuse({ reason, words }) {
  const sentence = `${words[0].toUpperCase()}${words.slice(1)}.`;
  if (reason !== "moved" && reason !== "version") door.forgetSeat();
  if (reason === "closed" && table && game.isOver) {
    sayTrouble(sentence); // The result can still be looked at.
    roster = null;
    return;
  }
  showDoor(sentence, ["code", "closed"].includes(reason));
}

function giveUp() {
  connection.close();
  showDoor(NO_TABLE);
}

function leave() {
  byId("help").close();
  connection.leave();
  door.forgetSeat();
  showDoor("You have left the table.");
}

function meet(message) {
  if (roster?.you === null && message.you !== null) note(""); // They have a name now.
  if (!message.is_playing || message.you === null) {
    if (roster?.outlook !== message.outlook) announce(message.outlook);
  }
  roster = message;
  learn(roster);
  sayTrouble(roster.halt);
  settings.meet(roster, door.hasKnocked);
  showLobby(roster);
  table?.drawSeats();
}

function tell({ words, is_news }) {
  if (is_news) announce(words);
  else note(words);
}

function begin(message) {
  if (settings.preferences.is_auto) settings.prefer({ is_auto: false });
  game = new Game(message, connection, (changes) => settings.prefer(changes));
}

function show(id) {
  if (id === "lobby" && byId(id).hidden) holdBack([byId("leave")]);
  byId("loading").hidden = true;
  for (const part of ["door", "lobby", "table"]) byId(part).hidden = part !== id;
  byId("open-log").hidden = id !== "table";
  if (id !== "table") byId("log").close();
}

function showDoor(refusal, asksForCode) {
  if (table) table.game.frames.length = 0;
  [roster, game, settings.preferences.again_after] = [null, null, ""];
  sayTrouble("");
  note("");
  byId("leave-game").hidden = true;
  byId("help").close();
  door.show(refusal, asksForCode);
  show("door");
  wake();
}

async function play(current) {
  table = new (current.hasPictures ? JuniorTable : TABLES[current.family])(current);
  showRules(current.rules);
  show("table");
  table.recall(roster?.deal_is_set);
  if (roster?.deal_is_set && !current.story.length) note(SET_DEAL);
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
  if (current.isOver && game) await showResult(current);
  table.clear();
  table = null;
}

// It stays until the player dismisses it, even if the next game is dealt meanwhile.
async function showResult(current) {
  let isDone = false;
  const playAgain = () => {
    if (game === current) settings.prefer({ again_after: current.id });
    isDone = true;
    wake();
  };
  const result = table.finish(playAgain, leave);
  while (!isDone && game && (game === current || game.id !== current.id)) {
    result.meet(roster, game !== current);
    await change();
  }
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
    showRules(roster?.rules ?? []);
    if (roster) show("lobby");
    await change();
  }
}

for (const id of ["leave", "leave-game"]) byId(id).addEventListener("click", leave);
addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
  if (!isShortcut && !document.querySelector("dialog[open]")) table?.press?.(event);
});
addEventListener("hashchange", () => location.reload()); // another table's code was scanned

byId("open-help").hidden = false;
document.body.dataset.started = ""; // for check.js
if (door.isSeated) connection.open();
else showDoor("");
attend();
