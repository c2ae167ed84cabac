// The page's entry point. It handles the host's messages, and switches between the
// screens: the join form, the question of who is joining, the lobby and the game table.

import { announce } from "./accessibility/announce.js";
import { disableUntilTapsStop } from "./accessibility/tap-guards.js";
import { byId } from "./dom.js";
import { restoreSpeed, startSkipping } from "./drawing/animator.js";
import { clearNotices, showError, showNotice } from "./drawing/banners.js";
import { Game } from "./game.js";
import { GoFishTable } from "./gofish/gofish.js";
import { JuniorTable } from "./gofish/junior.js";
import { setUpDialogs, showRules } from "./lobby/dialogs.js";
import { JoinForm } from "./lobby/join-form.js";
import { SET_DEAL_WARNING, showLobby } from "./lobby/lobby.js";
import { rememberPlayers } from "./lobby/roster.js";
import { Settings } from "./lobby/settings.js";
import { askWho } from "./lobby/who.js";
import { Connection } from "./socket.js";
import { WarTable } from "./war/war.js";

const TABLES = { gofish: GoFishTable, war: WarTable };
const SCREEN_IDS = ["join-form", "who", "lobby", "table"];
// Animations are skipped when more than this many game updates are waiting to be shown.
const MAX_BACKLOG = 200;
const NO_ANSWER_MESSAGE = "No table answers. Check the Wi-Fi and the host's screen, and try again.";

let roster = null; // The host's latest Roster message, which lists the players.
let game = null; // The newest game that the host has begun.
let table = null; // The game screen being shown, which may be that of an earlier game.
let notifyChange = () => {};

const joinForm = new JoinForm(() => connection.open());
const connection = new Connection({
  hello: () => ({
    ...joinForm.hello,
    game: game?.id,
    seen: game?.seen,
    preferences: settings.preferences,
  }),
  onMessage,
  onDisconnect,
});
const settings = new Settings((preferences) => connection.send(preferences));

/** Wait until `notifyChange` is called, as it is after a message from the host or a click. */
function nextChange() {
  return new Promise((resolve) => {
    notifyChange = resolve;
  });
}

function onMessage(message) {
  if (message.type === "Ping") return;
  const handlers = {
    Welcome: onWelcome,
    Refused: onRefused,
    Roster: onRoster,
    Note: onNote,
    Begin: onBegin,
    Frames: () => game.receiveUpdates(message),
  };
  handlers[message.type]?.(message);
  notifyChange();
}

/**
 * Tell the player that the connection is lost. If the player is still trying to join and the host
 * seems to have gone, give up and return to the join form.
 */
function onDisconnect(isHostGone) {
  if (joinForm.isJoining && isHostGone) {
    connection.close();
    showJoinForm(NO_ANSWER_MESSAGE);
  } else if (joinForm.isJoining) {
    joinForm.showStillTrying();
  } else {
    showError(disconnectionText(isHostGone));
  }
}

function disconnectionText(isHostGone) {
  if (roster?.halt) return roster.halt;
  if (!isHostGone) return "Reconnecting…";
  const isPlaying = game && !game.isOver;
  const advice = isPlaying
    ? "Your seat is kept. If there is a new link, open that."
    : "Trying again…";
  return `The host has gone, or the Wi-Fi has. ${advice}`;
}

/**
 * Handle the host's Welcome message: store the token that reclaims this player's seat, and resend
 * any move that a lost connection may have dropped.
 */
function onWelcome({ token }) {
  joinForm.saveSeat(token);
  byId("leave-game").hidden = false;
  showError("");
  if (game?.pendingAnswer) connection.send(game.pendingAnswer);
}

/** Show why the host has refused this player, usually on the join form. */
function onRefused({ reason, words, candidates }) {
  if (reason === "who") {
    askWho(candidates, answerWho);
    showScreen("who");
    return;
  }
  const sentence = `${words[0].toUpperCase()}${words.slice(1)}.`;
  if (reason !== "moved" && reason !== "version") joinForm.forgetSeat();
  if (reason === "closed" && table && game.isOver) {
    // The host has stopped hosting. Stay on the game screen, so that the result can still be read.
    showError(sentence);
    roster = null;
    return;
  }
  const asksForCode = reason === "code" || reason === "closed";
  showJoinForm(sentence, asksForCode);
}

/** Try again to join, now that the player has said which guest they are, or "" for someone new. */
function answerWho(playerId) {
  joinForm.answerWho(playerId);
  showScreen("join-form");
  connection.open();
}

/** Redraw everything that lists the players. `you` is null for a guest who has no seat yet. */
function onRoster(message) {
  // A guest who has just been given a seat no longer needs the notices about waiting for one.
  if (roster?.you === null && message.you !== null) clearNotices();
  const isInLobby = !message.is_playing || message.you === null;
  if (isInLobby && roster?.outlook !== message.outlook) announce(message.outlook);
  roster = message;
  rememberPlayers(roster);
  showError(roster.halt);
  settings.applyRoster(roster, joinForm.hasSubmitted);
  showLobby(roster);
  table?.drawSeats();
}

/**
 * Show a text message from the host in the notice banner. News of players arriving or leaving goes
 * only to screen readers.
 */
function onNote({ words, is_news }) {
  if (is_news) announce(words);
  else showNotice(words);
}

function onBegin(message) {
  if (settings.preferences.is_auto) settings.updatePreferences({ is_auto: false });
  game = new Game(message, connection, (changes) => settings.updatePreferences(changes));
}

/** Give up the player's seat, and return to the join form. */
function leave() {
  byId("help").close();
  connection.leave();
  joinForm.forgetSeat();
  showJoinForm("You have left the table.");
}

function showScreen(id) {
  if (id === "lobby" && byId(id).hidden) disableUntilTapsStop([byId("leave-lobby")]);
  byId("loading").hidden = true;
  for (const screenId of SCREEN_IDS) byId(screenId).hidden = screenId !== id;
  byId("open-log").hidden = id !== "table";
  if (id !== "table") byId("log").close();
}

/** Drop the current game and roster, and show the join form with an optional error message. */
function showJoinForm(error, asksForCode = false) {
  if (table) table.game.pendingUpdates.length = 0;
  roster = null;
  game = null;
  settings.preferences.again_after = "";
  showError("");
  clearNotices();
  byId("leave-game").hidden = true;
  byId("help").close();
  joinForm.show(error, asksForCode);
  showScreen("join-form");
  notifyChange();
}

/** Show one game from start to finish: each update in order, each prompt, and the result. */
async function playGame(shownGame) {
  const TableClass = shownGame.hasPictures ? JuniorTable : TABLES[shownGame.gameType];
  table = new TableClass(shownGame);
  showRules(shownGame.rules);
  showScreen("table");
  table.restoreHistory(roster?.deal_is_set);
  if (roster?.deal_is_set && shownGame.history.length === 0) showNotice(SET_DEAL_WARNING);

  const { pendingUpdates } = shownGame;
  let lastPromptKey = null;
  while (pendingUpdates.length > 0 || (shownGame === game && !shownGame.isOver)) {
    if (pendingUpdates.length > 0) {
      if (pendingUpdates.length > MAX_BACKLOG) startSkipping();
      await table.showUpdate(pendingUpdates.shift());
      continue;
    }
    restoreSpeed();
    const promptKey = `${shownGame.seen} ${shownGame.prompt?.type}`;
    showPrompt(shownGame, promptKey !== lastPromptKey);
    lastPromptKey = promptKey;
    await nextChange();
  }
  restoreSpeed();
  if (shownGame.isOver && game) await showResult(shownGame);
  table.dispose();
  table = null;
}

/**
 * Show what the host wants next: a move, an answer or a draw by hand, or a wait for another player.
 * `isNew` is false if this request is already on screen. The player is then not prompted again,
 * because that would clear any card or opponent that they have selected.
 */
function showPrompt({ prompt, lastMessage }, isNew) {
  if (!prompt || prompt.type === "Wait") table.showWaitingStatus(prompt?.seat);
  else if (isNew && prompt.type === "Decide") table.promptForMove(lastMessage.moves);
  else if (isNew && prompt.type === "Gesture") table.manualStep.begin(prompt);
  table.drawWaitingPlayers();
}

/** Show a game's result until the player dismisses it, even if the host deals again meanwhile. */
async function showResult(finishedGame) {
  let isDismissed = false;
  const playAgain = () => {
    if (game === finishedGame) settings.updatePreferences({ again_after: finishedGame.id });
    isDismissed = true;
    notifyChange();
  };
  const isSameGameResent = () => game !== finishedGame && game.id === finishedGame.id;
  const result = table.showResult(playAgain, leave);
  while (!isDismissed && game && !isSameGameResent()) {
    const hasNextGame = game !== finishedGame;
    result.applyRoster(roster, hasNextGame);
    await nextChange();
  }
  const hasHostClosed = game && !roster;
  if (hasHostClosed) showJoinForm(byId("error-banner").textContent, true);
}

/** Play each game that the host begins, and show the lobby between games. Never returns. */
async function mainLoop() {
  let lastPlayed = null;
  while (true) {
    if (game && game !== lastPlayed) {
      lastPlayed = game;
      await playGame(game);
    } else {
      showRules(roster?.rules ?? []);
      if (roster) showScreen("lobby");
      await nextChange();
    }
  }
}

setUpDialogs();
for (const id of ["leave-lobby", "leave-game"]) byId(id).addEventListener("click", leave);
addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
  if (!isShortcut && !document.querySelector("dialog[open]")) table?.handleKey(event);
});
// The part of the URL after "#" is the join code. A browser does not reload when only that part
// changes, so reload here, to join the game that the new code belongs to.
addEventListener("hashchange", () => location.reload());

byId("open-help").hidden = false;
document.body.dataset.started = ""; // Tell check.js that the page's modules have loaded and run.
if (joinForm.hasSeat) connection.open();
else showJoinForm("");
mainLoop();
