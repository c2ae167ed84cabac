// A function that runs in the web page and returns a list of its layout problems: anything that
// scrolls, is cut off, is covered or is too small to tap. If a dialog is open, the dialog is checked
// in place of the screen behind it. Pass true for `mayScroll` to allow vertical scrolling.
(mayScroll) => {
  // 44 pixels, less a little for rounding.
  const MIN_TAP_SIZE_PX = 43.9;
  // How far a box may reach past its container, across and down, before it counts as outside.
  const TOLERANCE_X_PX = 1;
  const TOLERANCE_Y_PX = 2;
  // The points at which an element must not be covered, as fractions of its width and height.
  const SAMPLE_POINTS = [[0.5, 0.5], [0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]];
  // The top card of each stack or pile. In a stack of several cards, the last child is the count.
  const TOP_CARDS = ".stack-cards > .card:is(:only-child, :nth-last-child(2)), .card-slot:last-child .card";
  const MUST_BE_IN_VIEW = `button, .name, .score, .status, .bubble, .nameplate, .recap, .round-summary, .result h2, .suit-to-follow, ${TOP_CARDS}`;
  const MUST_FIT_TEXT = "button, .status, .bubble, .nameplate, .round-summary, .result, .suit-to-follow";
  // Pairs of selectors: an element, and the ancestor that the element must stay inside.
  const CONTAINERS = [
    [".card", ".stack, .player, .pond"],
    [".table-pile, .suit-to-follow, .spread-pile .stack", ".middle"],
    [".bubble-row", ".bubbles"],
    [".arrow", "button"],
  ];

  const problems = new Set();
  const root = document.querySelector("dialog[open]") ?? document.body;
  const viewport = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };

  const boxOf = (elementOrRange) => elementOrRange.getBoundingClientRect();

  function findVisible(selector) {
    const isVisible = (element) =>
      boxOf(element).width > 0 && getComputedStyle(element).visibility === "visible";
    return [...root.querySelectorAll(selector)].filter(isVisible);
  }

  function report(element, problem) {
    problems.add(`${element.className || element.id} "${element.textContent}" ${problem}`);
  }

  function encloses(outerBox, innerBox) {
    return (
      innerBox.left >= outerBox.left - TOLERANCE_X_PX &&
      innerBox.right <= outerBox.right + TOLERANCE_X_PX &&
      innerBox.top >= outerBox.top - TOLERANCE_Y_PX &&
      innerBox.bottom <= outerBox.bottom + TOLERANCE_Y_PX
    );
  }

  /** Report an element whose content is too wide, or too tall when scrolling is not allowed. */
  function checkScrolling(element) {
    if (element.scrollWidth > element.clientWidth + 1) report(element, "scrolls sideways");
    const scrollsDown = element.scrollHeight > element.clientHeight + 1;
    if (scrollsDown && !mayScroll) problems.add(`${element.id} scrolls`);
  }

  /** Report a control that is too narrow or too short to tap. */
  function checkTapSize(control) {
    const { width, height } = boxOf(control);
    if (Math.min(width, height) < MIN_TAP_SIZE_PX) report(control, "is too small for a thumb");
  }

  /**
   * Report an element that is not wholly on the screen. When scrolling is allowed, an element
   * taller than half the screen need not fit.
   */
  function checkOnScreen(element) {
    const box = boxOf(element);
    if (mayScroll && box.height > innerHeight / 2) return;
    if (!encloses(viewport, box)) report(element, "is off the screen");
  }

  /** Report an element that lies under another element. The parts of one stack may overlap. */
  function checkUncovered(element) {
    const { left, top, width, height } = boxOf(element);
    const stackOrElement = element.closest(".stack-cards") ?? element;
    for (const [x, y] of SAMPLE_POINTS) {
      const topmost = document.elementFromPoint(left + x * width, top + y * height);
      if (!topmost || stackOrElement.contains(topmost) || topmost.contains(element)) continue;
      report(element, `is under ${topmost.outerHTML.slice(0, 60)}`);
    }
  }

  /** Report an element that sticks out of its nearest ancestor that matches the selector. */
  function checkInside(element, containerSelector) {
    const container = element.closest(containerSelector);
    if (container && !encloses(boxOf(container), boxOf(element))) report(element, "sticks out");
  }

  /** Report an element whose text overflows. Text in SVG or for screen readers only is ignored. */
  function checkTextFits(element) {
    const textNodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (textNodes.nextNode()) {
      if (textNodes.currentNode.parentNode.closest("svg, .visually-hidden")) continue;
      const range = document.createRange();
      range.selectNode(textNodes.currentNode);
      const textBox = boxOf(range);
      if (textBox.width && !encloses(boxOf(element), textBox)) report(element, "has text cut off");
    }
  }

  checkScrolling(document.documentElement);
  for (const screen of findVisible("#table, .centred-screen")) checkScrolling(screen);
  for (const control of findVisible("button, input, select")) checkTapSize(control);
  for (const element of findVisible(MUST_BE_IN_VIEW)) {
    if (mayScroll || element.closest(".dialog-body")) element.scrollIntoView({ block: "center" });
    checkOnScreen(element);
    checkUncovered(element);
  }
  for (const [selector, containerSelector] of CONTAINERS) {
    for (const element of findVisible(selector)) checkInside(element, containerSelector);
  }
  for (const element of findVisible(MUST_FIT_TEXT)) checkTextFits(element);
  return [...problems];
}
