// Works out the size of the cards in a hand, and how many rows they take.

const MIN_TAP_SIZE_PX = 44;
const MIN_ROW_HEIGHT_PX = 58;
const MAX_CARD_WIDTH_PX = 170;
// Headroom is the gap above each row of cards in the hand. Junior needs a larger gap, to hold the
// arrow that shows the child which card to tap.
const HEADROOM_PX = 8;
const MAX_ARROW_HEADROOM_PX = 70;
const ARROW_SHARE_OF_HEIGHT = 0.3;
const CARD_HEIGHT_PER_WIDTH = 1.4;
const CARD_SHARE_OF_COLUMN = 0.94;
const STACK_WIDTH_PER_CARD_WIDTH = 1.1;
// Sizes for a card that is partly covered in a stack, as fractions of a card's width. `readable` is
// the height that shows its rank and suit; `edge` is the height shown when there is no room for
// that. `reserved` is the height set aside for each covered card when choosing the cards' size.
const COVERED_CARD = { readable: 0.36, edge: 0.06, reserved: 0.1 };
// The hand takes an extra row only if that makes its cards larger by more than this factor.
const MIN_GAIN_FOR_EXTRA_ROW = 1.15;

/**
 * Set the hand's CSS size variables to give the largest cards, with every stack wide enough to tap.
 * `stackSizes` is the number of cards in each stack. `hasArrow` leaves room above the cards for
 * Junior's arrow, which shows what to tap, and keeps the hand to as few rows as possible.
 */
export function fitHand(root, stackSizes, hasArrow) {
  const width = root.clientWidth;
  const stackCount = Math.max(stackSizes.length, 1);
  const maxColumns = Math.max(Math.floor(width / MIN_TAP_SIZE_PX), 1);
  const minRows = Math.ceil(stackCount / maxColumns);
  root.style.minHeight = `${minRows * MIN_ROW_HEIGHT_PX}px`;

  const height = root.clientHeight;
  const coveredCards = Math.max(...stackSizes, 1) - 1;
  const arrowHeadroom = Math.min(height * ARROW_SHARE_OF_HEIGHT, MAX_ARROW_HEADROOM_PX);
  const headroom = hasArrow ? arrowHeadroom : HEADROOM_PX;
  const stackAspect = (offset) => CARD_HEIGHT_PER_WIDTH + coveredCards * offset;

  function layoutWithRows(rows) {
    const columns = Math.ceil(stackCount / rows);
    const rowHeight = Math.floor(height / rows);
    const limitFromWidth = (width / columns) * CARD_SHARE_OF_COLUMN;
    const limitFromHeight = (rowHeight - headroom) / stackAspect(COVERED_CARD.reserved);
    const cardWidth = Math.min(limitFromWidth, limitFromHeight, MAX_CARD_WIDTH_PX);
    return { columns, rowHeight, cardWidth };
  }

  const compact = layoutWithRows(minRows);
  const taller = layoutWithRows(minRows + 1);
  const usesExtraRow = !hasArrow && taller.cardWidth > compact.cardWidth * MIN_GAIN_FOR_EXTRA_ROW;
  const { columns, rowHeight, cardWidth } = usesExtraRow ? taller : compact;
  const idealStackWidth = Math.max(cardWidth * STACK_WIDTH_PER_CARD_WIDTH, MIN_TAP_SIZE_PX);
  const stackWidth = Math.floor(Math.min(width / columns, idealStackWidth));
  const hasRoomToRead = rowHeight - headroom >= cardWidth * stackAspect(COVERED_CARD.readable);
  const sizes = {
    "--card-width": cardWidth,
    "--row-height": rowHeight,
    "--stack-width": stackWidth,
    "--headroom": headroom,
    "--card-offset": cardWidth * (hasRoomToRead ? COVERED_CARD.readable : COVERED_CARD.edge),
    "--row-width": stackWidth * columns + 1,
  };
  for (const [name, pixels] of Object.entries(sizes)) root.style.setProperty(name, `${pixels}px`);
}

/** Call `fit` whenever the space that a hand has on screen changes. */
export function refitOnResize(root, fit) {
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(root, { box: "border-box" });
}
