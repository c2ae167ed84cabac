// Opens and closes the help and log dialogs, and shows the game's rules in the help dialog.

import { isRepeatClick } from "../accessibility/tap-guards.js";
import { byId, element } from "../dom.js";

const NO_RULES_YET = "Sit down, and the rules of the coming game will be here.";

/** Put the game's rules in the help dialog, or a placeholder if there are no rules yet. */
export function showRules(paragraphs) {
  const texts = paragraphs.length > 0 ? paragraphs : [NO_RULES_YET];
  byId("rules").replaceChildren(...texts.map((text) => element("p", {}, text)));
}

/** Make each dialog open from its header button, and close from its Close button or backdrop. */
export function setUpDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    const body = dialog.querySelector(".dialog-body");
    body.tabIndex = 0; // Make the dialog's body focusable, so that the keyboard can scroll it.
    byId(`open-${dialog.id}`).addEventListener("click", () => {
      dialog.querySelector("[role=log]").replaceChildren();
      dialog.showModal();
      body.scrollTop = 0;
    });
    dialog.addEventListener("click", (event) => {
      // Do not close the dialog on the second click of a double tap. The Close button appears just
      // where the button that opened the dialog was, so that click would land on it.
      if (event.target.matches("dialog, .close") && !isRepeatClick(event)) dialog.close();
    });
  }
}
