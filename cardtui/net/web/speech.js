// Saying things aloud. Everyone in the room can hear, so pass only what the whole table is told.

import { byId, memory } from "./dom.js";
import { isHurrying, pause } from "./motion.js";

const LONGEST_QUEUE = 2; // sentences; beyond this the voice skips to the present
const synthesis = window.speechSynthesis;
let usual = null; // whether this game speaks unless told otherwise; null if it has nothing to say
let isPrimed = false;
let queued = 0;

const isOn = () => usual !== null && (memory.get("speech") || usual) === "on";

// Any but a local voice would send the words, and the names in them, to a server.
function voice() {
  const local = synthesis?.getVoices().filter((it) => it.localService && /^en/i.test(it.lang));
  return (
    local?.find((it) => it.default) ??
    local?.find((it) => it.lang === navigator.language) ??
    local?.[0]
  );
}

function utter(words) {
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.voice = voice();
  utterance.lang = voice().lang;
  synthesis.speak(utterance);
}

function showButton() {
  byId("speak").hidden = usual === null || !voice();
  byId("speak").setAttribute("aria-pressed", isOn());
}

export function chooseSpeech(setting) {
  usual = setting;
  showButton();
}

export function say(words) {
  showButton(); // Some browsers load their voices late, and do not tell.
  if (!isOn() || !voice() || isHurrying()) return;
  queued = synthesis.speaking ? queued + 1 : 0;
  if (queued > LONGEST_QUEUE) {
    synthesis.cancel();
    queued = 0;
  }
  utter(words);
}

// Let a sentence end before the next thing is shown, but not for long: a voice can get stuck.
export async function speechEnded() {
  for (let tries = 0; tries < 15 && isOn() && synthesis?.speaking; tries += 1) await pause(0.15);
}

// iOS lets a page speak only once it has done so during a tap.
function prime() {
  if (isPrimed || memory.get("speech") === "off" || !voice()) return;
  isPrimed = true;
  utter("");
}

byId("speak").addEventListener("click", () => {
  memory.set("speech", isOn() ? "off" : "on");
  synthesis.cancel();
  say("Sound on.");
});
addEventListener("click", prime);
if (synthesis) synthesis.onvoiceschanged = showButton;
