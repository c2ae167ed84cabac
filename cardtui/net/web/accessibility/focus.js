// Manages the keyboard focus, so that it is never lost, and stays wherever the player moves it.

const ARROW_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
let usesKeyboard = false;
let lastFocused = null;
let suggestedControl = null;
let focusAtLastMove = null;

/** Return whether the player last used a key, and not a finger or a mouse. */
export const isUsingKeyboard = () => usesKeyboard;

const isVisible = (node) => node.getClientRects().length > 0;

/**
 * If the focused element has been hidden or removed, focus the screen's `.default-focus` element.
 * That element is a heading or the status line, where a stray Enter cannot press a button.
 */
function restoreLostFocus() {
  if (lastFocused && isVisible(lastFocused)) return;
  const fallback = [...document.querySelectorAll(".default-focus")].find(isVisible);
  fallback?.focus({ preventScroll: true });
}

/** Focus a control in response to a key press. Does nothing for a touch or mouse user. */
export function moveFocus(control) {
  if (usesKeyboard) control?.focus();
}

/**
 * Focus the button that the player should press next, unless the player has moved the focus since
 * their last move.
 */
export function suggestFocus(control) {
  suggestedControl = control;
  const { activeElement } = document;
  const isUnmoved = activeElement === focusAtLastMove || activeElement.matches(".default-focus");
  if (isUnmoved) moveFocus(control);
}

/**
 * Record which element has the keyboard focus as the player makes a move, so that `suggestFocus`
 * can tell later whether the player has moved the focus since.
 */
export function rememberFocus() {
  focusAtLastMove = document.activeElement;
}

/**
 * Let the arrow keys cycle through a row of buttons. On the status line, an arrow key or Enter
 * jumps to the control for the player's current task.
 */
function handleNavigationKey(event) {
  const { key, target } = event;
  const isArrow = key in ARROW_STEPS;
  if (target.matches(".status") && (isArrow || key === "Enter")) {
    event.preventDefault();
    suggestedControl?.focus();
  } else if (isArrow && target.matches(".stack, .seat, .button-row > *")) {
    focusSibling(target, ARROW_STEPS[key]);
  }
}

/** Focus the next (`step` 1) or previous (`step` -1) enabled button in a row, wrapping round. */
function focusSibling(current, step) {
  const row = [...current.parentNode.children].filter(
    (control) => control === current || control.getAttribute("aria-disabled") !== "true",
  );
  const index = (row.indexOf(current) + step + row.length) % row.length;
  row[index].focus();
}

function trackInputDevice(event) {
  usesKeyboard = event.type === "keydown";
}

addEventListener("keydown", handleNavigationKey);
addEventListener("keydown", trackInputDevice, { capture: true });
addEventListener("pointerdown", trackInputDevice, { capture: true });
addEventListener("focusin", ({ target }) => {
  lastFocused = target;
});
new MutationObserver(restoreLostFocus).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden", "class", "open", "data-task"],
});
