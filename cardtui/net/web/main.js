// The page's entry point. It handles the host's messages, and switches between the
// screens: the join form, the question of who is joining, the lobby and the game table.

import { announce } from "./accessibility/announce.js";
import { disableUntilTapsStop } from "./accessibility/tap-guards.js";
import { byId } from "./dom.js";
import { restoreSpeed, startSkipping } from "./drawing/animator.js";
import { clearNotices, showError, showNotice } from "./drawing/banners.js";
import { Game } from "./game.js";
import { GenericTable } from "./generic/generic.js";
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

// The games that have tables of their own. Any other game is shown on the generic table.
const OWN_TABLES = { gofish: GoFishTable, war: WarTable };
const SCREEN_IDS = ["join-form", "who", "lobby", "table"];
// Animations are skipped when more than this many game updates are waiting to be shown.
const MAX_BACKLOG = 200;
const NO_ANSWER_MESSAGE = "No table answers. Check the Wi-Fi and the host's screen, and try again.";
const STILL_TRYING_MESSAGE = "Cannot reach the table. Still trying…";
const LEAVE_QUESTION = "Leave the table? You give up your seat and your wins.";
const LEAVING_MESSAGE = "Telling the table that you have left…";
const LEFT_MESSAGE = "You have left the table.";
const STILL_LISTED_MESSAGE =
  "You have left, but the table cannot be reached, so it still lists you. " +
  "Keep this page open until it can, or tell the host.";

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
  onLeft,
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
  if (connection.isLeaving) {
    joinForm.setError(STILL_LISTED_MESSAGE);
  } else if (joinForm.isJoining && isHostGone) {
    connection.close();
    showJoinForm(NO_ANSWER_MESSAGE);
  } else if (joinForm.isJoining) {
    joinForm.setError(STILL_TRYING_MESSAGE);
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
  const isSeatKept = ["moved", "version", "other-table", "guesses"].includes(reason);
  if (!isSeatKept) joinForm.forgetSeat();
  if (reason === "closed" && table && game.isOver) {
    // The host has stopped hosting. Stay on the game screen, so that the result can still be read.
    showError(sentence);
    roster = null;
    return;
  }
  showJoinForm(sentence);
  if (reason === "code") joinForm.askForCode(joinForm.code);
  if (reason === "closed" || reason === "other-table") joinForm.askForCode();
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
  showTitle();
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
  if (table && !table.game.isOver) {
    // The host is replacing the unfinished game on screen, so the rest of it need not be animated.
    table.game.pendingUpdates.length = 0;
    startSkipping();
  }
  if (settings.preferences.is_auto) settings.updatePreferences({ is_auto: false });
  game = new Game(message, connection, (changes) => settings.updatePreferences(changes));
}

/** Leave if the player confirms it, for a Leave button that a stray tap could have pressed. */
function askToLeave() {
  if (!joinForm.hasSeat || confirm(LEAVE_QUESTION)) leave();
}

/** Give up the player's seat, and return to the join form. */
function leave() {
  byId("help").close();
  settings.setAgainAfter("");
  showJoinForm(joinForm.hasSeat ? LEAVING_MESSAGE : LEFT_MESSAGE);
  // If the host has closed the table, there is no seat to give up and nobody to tell.
  if (!joinForm.hasSeat) return;
  joinForm.forgetSeat();
  joinForm.leavingToken = joinForm.token;
  connection.leave(joinForm.token);
}

/** Handle the host's confirmation that the player has left. */
function onLeft() {
  joinForm.leavingToken = "";
  joinForm.setError(LEFT_MESSAGE);
}

/** Head the page with the title of the game on screen, or else of the game to come. */
function showTitle() {
  const shownGame = byId("table").hidden ? null : table?.game;
  byId("title").textContent = shownGame?.title ?? roster?.title ?? "cardtui";
}

function showScreen(id) {
  if (id === "lobby" && byId(id).hidden) disableUntilTapsStop([byId("leave-lobby")]);
  byId("loading").hidden = true;
  for (const screenId of SCREEN_IDS) byId(screenId).hidden = screenId !== id;
  byId("open-log").hidden = id !== "table";
  if (id !== "table") byId("log").close();
  showTitle();
}

/** Drop the current game and roster, and show the join form with an optional error message. */
function showJoinForm(error) {
  if (table) table.game.pendingUpdates.length = 0;
  roster = null;
  game = null;
  showError("");
  clearNotices();
  byId("leave-game").hidden = true;
  byId("help").close();
  joinForm.show(error);
  showScreen("join-form");
  notifyChange();
}

/** Show one game from start to finish: each update in order, each prompt, and the result. */
async function playGame(shownGame) {
  const ownTable = shownGame.hasPictures ? JuniorTable : OWN_TABLES[shownGame.gameType];
  const TableClass = ownTable ?? GenericTable;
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
    settings.setAgainAfter(finishedGame.id);
    isDismissed = true;
    notifyChange();
  };
  const isSameGameResent = () => game !== finishedGame && game.id === finishedGame.id;
  const result = table.showResult(playAgain, askToLeave);
  while (!isDismissed && game && !isSameGameResent()) {
    const hasNextGame = game !== finishedGame;
    result.applyRoster(roster, hasNextGame);
    await nextChange();
  }
  const hasHostClosed = game && !roster;
  if (hasHostClosed) {
    showJoinForm(byId("error-banner").textContent);
    joinForm.askForCode();
  }
}

/** Play each game that the host begins, and show the lobby between games. Never returns. */
async function mainLoop() {
  let lastPlayed = null;
  while (true) {
    const isDismissed = game?.id === settings.preferences.again_after;
    if (game && game !== lastPlayed && !isDismissed) {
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
byId("leave-lobby").addEventListener("click", askToLeave);
byId("leave-game").addEventListener("click", leave);
addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
  if (!isShortcut && !document.querySelector("dialog[open]")) table?.handleKey(event);
});
addEventListener("keyup", (event) => table?.handleKeyUp(event));
// The part of the URL after "#" is the join code. A browser does not reload when only that part
// changes, so reload here, to join the game that the new code belongs to.
addEventListener("hashchange", () => location.reload());

byId("open-help").hidden = false;
document.body.dataset.started = ""; // Tell check.js that the page's modules have loaded and run.
if (joinForm.hasSeat) connection.open();
else showJoinForm("");
if (joinForm.leavingToken) connection.leave(joinForm.leavingToken);
mainLoop();
