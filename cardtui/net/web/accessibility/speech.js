// Reads the game aloud with the browser's speech synthesis.

import { byId } from "../dom.js";
import { isSkipping, pause } from "../drawing/animator.js";
import { storage } from "../storage.js";

// If more sentences than this are waiting to be spoken, all but the newest are dropped.
const MAX_QUEUED_SENTENCES = 2;
const MAX_POLLS = 15;
const POLL_SECONDS = 0.15;
// Matches the `voiceURI` of Apple's joke voices and robotic voices. Their names are translated.
const ODD_VOICE = new RegExp(
  "eloquence|\\.(Albert|BadNews|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Fred|GoodNews|Hysterical" +
    "|Junior|Kathy|Organ|Princess|Ralph|Trinoids|Whisper|Zarvox)$",
);
const synthesis = window.speechSynthesis;
let defaultSetting = null;
let isUnlocked = false;
let queuedCount = 0;

function isSpeechOn() {
  if (defaultSetting === null) return false;
  return (storage.get("speech") || defaultSetting) === "on";
}

/**
 * Find the best English voice that the browser says is on the device. A remote voice would send
 * players' names to a server.
 */
function localVoice() {
  const allVoices = synthesis?.getVoices() ?? [];
  const voices = allVoices.filter((voice) => voice.localService && /^en/i.test(voice.lang));
  // Safari marks every voice as the default, so the mark counts only if one voice has it.
  const defaults = allVoices.filter((voice) => voice.default);
  if (defaults.length === 1 && voices.includes(defaults[0])) return defaults[0];

  const ordinaryVoices = voices.filter((voice) => !ODD_VOICE.test(voice.voiceURI));
  return inOwnLanguage(ordinaryVoices) ?? ordinaryVoices[0] ?? inOwnLanguage(voices) ?? voices[0];
}

/** Return a voice for the first of the user's languages that has one, such as "en-GB". */
function inOwnLanguage(voices) {
  // Android writes "en_GB", and older Safari "en-gb".
  const normalise = (language) => language.replace("_", "-").toLowerCase();
  for (const language of navigator.languages) {
    const match = voices.find((voice) => normalise(voice.lang) === normalise(language));
    if (match) return match;
  }
  return undefined;
}

function queueUtterance(text) {
  const voice = localVoice();
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = voice;
  utterance.lang = voice.lang;
  synthesis.speak(utterance);
}

function updateButton() {
  byId("speech-toggle").hidden = defaultSetting === null || !localVoice();
  byId("speech-toggle").setAttribute("aria-pressed", isSpeechOn());
}

/**
 * Set whether the game is read aloud ("on" or "off") for a player who has not made that choice.
 * Pass null for a screen that has nothing to say, which hides the speech button.
 */
export function setSpeechDefault(setting) {
  defaultSetting = setting;
  updateButton();
}

/** Say text aloud, if speech is on. Other players can hear, so never pass a hidden card's name. */
export function speak(text) {
  updateButton(); // Some browsers load their voices late without firing `voiceschanged`.
  if (!isSpeechOn() || !localVoice() || isSkipping()) return;
  queuedCount = synthesis.speaking ? queuedCount + 1 : 0;
  if (queuedCount > MAX_QUEUED_SENTENCES) {
    synthesis.cancel();
    queuedCount = 0;
  }
  queueUtterance(text);
}

/** Wait for the voice to finish speaking, but only briefly, as speech synthesis can get stuck. */
export async function waitForSpeech() {
  for (let poll = 0; poll < MAX_POLLS; poll += 1) {
    if (!isSpeechOn() || !synthesis?.speaking) return;
    await pause(POLL_SECONDS);
  }
}

/**
 * Speak an empty string on the first tap, because iOS lets a page speak only after it has done so
 * during a tap.
 */
function unlockSpeech() {
  if (isUnlocked || storage.get("speech") === "off" || !localVoice()) return;
  isUnlocked = true;
  queueUtterance("");
}

byId("speech-toggle").addEventListener("click", () => {
  storage.set("speech", isSpeechOn() ? "off" : "on");
  synthesis.cancel();
  speak("Sound on.");
});
addEventListener("click", unlockSpeech);
if (synthesis) synthesis.onvoiceschanged = updateButton;
