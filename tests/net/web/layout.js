// All that is wrong with the page's layout: what scrolls, is cut off, covered, or too small to tap.
(mayScroll) => {
  const faults = [];
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const box = (it) => it.getBoundingClientRect();
  const isShown = (it) => box(it).width > 0 && getComputedStyle(it).visibility === "visible";
  const all = (selector) => [...scope.querySelectorAll(selector)].filter(isShown);
  const blame = (it, fault) => faults.push(`${it.className || it.id} "${it.textContent}" ${fault}`);
  const holds = (outer, inner) =>
    inner.left >= outer.left - 1 && inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 2 && inner.bottom <= outer.bottom + 2;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };

  for (const it of [document.documentElement, ...all("#table, .centred-screen")]) {
    if (it.scrollWidth > it.clientWidth + 1) blame(it, "scrolls sideways");
    if (!mayScroll && it.scrollHeight > it.clientHeight + 1) faults.push(`${it.id} scrolls`);
  }
  for (const it of all("button, input, select")) {
    if (Math.min(box(it).width, box(it).height) < 43.9) blame(it, "is too small for a thumb");
  }
  // A stack of several cards ends with its count.
  const fronts = ".stack-cards > .card:is(:only-child, :nth-last-child(2)), .card-slot:last-child .card";
  for (const it of all(`button, .name, .score, .status, .bubble, .nameplate, .recap, .result h2, ${fronts}`)) {
    if (mayScroll || it.closest(".dialog-body")) it.scrollIntoView({ block: "center" });
    const { left, top, width, height } = box(it);
    if (!holds(screen, box(it)) && !(mayScroll && height > innerHeight / 2)) blame(it, "is off the screen");
    const owner = it.closest(".stack-cards") ?? it;
    for (const [x, y] of [[0.5, 0.5], [0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]]) {
      const over = document.elementFromPoint(left + x * width, top + y * height);
      if (over && !owner.contains(over) && !over.contains(it)) blame(it, `is under ${over.outerHTML.slice(0, 60)}`);
    }
  }
  for (const [inner, outer] of [[".card", ".stack, .player, .pond"], [".bubble-row", ".bubbles"], [".arrow", "button"]]) {
    for (const it of all(inner)) {
      if (it.closest(outer) && !holds(box(it.closest(outer)), box(it))) blame(it, "sticks out");
    }
  }
  for (const it of all("button, .status, .bubble, .nameplate, .round-summary, .result")) {
    const texts = document.createTreeWalker(it, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const range = document.createRange();
      range.selectNode(texts.currentNode);
      const isDrawn = texts.currentNode.parentNode.closest("svg, .visually-hidden");
      if (!isDrawn && box(range).width && !holds(box(it), box(range))) blame(it, "has text cut off");
    }
  }
  return [...new Set(faults)];
}
