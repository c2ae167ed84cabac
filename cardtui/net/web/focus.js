// The keyboard's place. It is never lost, and once the player has moved it, it is theirs.

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const isShown = (target) => target.getClientRects().length > 0;
let usesKeyboard = false;
let focused = null;
let offered = null; // the latest thing to do
let leftAt = null; // where the focus was at the player's last move

// Each screen has a `home`: a heading or a line of text, on which Enter does nothing.
function goHomeIfLost() {
  if (focused && isShown(focused)) return;
  [...document.querySelectorAll(".home")].find(isShown)?.focus({ preventScroll: true });
}

// In answer to a key that the player has just pressed.
export function moveFocus(target) {
  if (usesKeyboard) target?.focus();
}

// For something new to do, unless the player has gone elsewhere since their last move.
export function offerFocus(target) {
  offered = target;
  const { activeElement } = document;
  if (activeElement === leftAt || activeElement.matches(".home")) moveFocus(target);
}

export function releaseFocus() {
  leftAt = document.activeElement;
}

// The arrow keys go round what is on offer. From the line that says what to do, they go to it.
function step(event) {
  const { key, target } = event;
  if (target.matches(".status") && (key in STEPS || key === "Enter")) {
    event.preventDefault();
    offered?.focus();
  }
  if (!(key in STEPS && target.matches(".stack, .seat, .choices > *"))) return;
  const row = [...target.parentNode.children].filter(
    (it) => it === target || it.getAttribute("aria-disabled") !== "true",
  );
  row[(row.indexOf(target) + STEPS[key] + row.length) % row.length].focus();
}

addEventListener("keydown", step);
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(
    type,
    () => {
      usesKeyboard = type === "keydown";
    },
    true,
  );
}
addEventListener("focusin", ({ target }) => {
  focused = target;
});
new MutationObserver(goHomeIfLost).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden", "class", "open", "data-task"],
});
