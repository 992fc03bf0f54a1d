/** Presses and keys on the stage. Dragging is apart. */

import { mountArrowKeys } from "../../playhall/arrow-keys.js";
import { find, findAll } from "../../playhall/dom.js";
import { canArrange } from "../state/access.js";
import { LOOSE, placeOf } from "../state/layout.js";
import { moveSlot, nudge } from "../state/moves.js";
import { movableOnFelt, useTool } from "./tools.js";

/** @import { Point } from "../state/layout.js" */
/** @import { Visit } from "./visit.js" */

const STEP = 20;

/** @type {Record<string, Point | undefined>} */
const NUDGES = {
  ArrowLeft: { x: -STEP, y: 0 },
  ArrowRight: { x: STEP, y: 0 },
  ArrowUp: { x: 0, y: -STEP },
  ArrowDown: { x: 0, y: STEP },
};

/** @param {Visit} visit */
export function mountInput(visit) {
  const stage = find("#stage", HTMLElement);
  for (const field of findAll("[data-arrows]", HTMLElement)) mountArrowKeys(field);
  stage.addEventListener("click", (event) => press(visit, event));
  stage.addEventListener("dblclick", (event) => pressTwice(visit, event));
  stage.addEventListener("keydown", (event) => type(visit, event), { capture: true });
}

/** @type {(visit: Visit, event: MouseEvent) => void} */
function press(visit, event) {
  const [tool, card, slot] = ["tool", "card", "slot"].map((name) => dataAt(event, name));
  const adding = event.shiftKey || event.ctrlKey || event.metaKey;
  if (tool) useTool(visit, tool);
  else if (card) visit.select((selection) => selection.toggle(visit.state, card, adding));
  else if (slot) visit.select((selection) => selection.choosePile(slot));
  else if (event.target instanceof Element && event.target.matches("#cloth, #felt, #hand")) {
    visit.deselect();
  }
}

/**
 * Draws from a face-down pile, and flips any other card on the felt.
 * @type {(visit: Visit, event: MouseEvent) => void}
 */
function pressTwice(visit, event) {
  const node = event.target instanceof Element && event.target.closest("#felt button[data-card]");
  if (!(node instanceof HTMLElement)) return;
  chooseAlone(visit, node.dataset.card ?? "");
  const { name, cards = [] } = visit.pile ?? {};
  const isDeck = name !== LOOSE && cards.at(-1) === node.dataset.card && cards.length > 1;
  useTool(visit, isDeck && node.matches(".is-down") ? "draw" : "flip");
}

/** @type {(visit: Visit, event: KeyboardEvent) => void} */
function type(visit, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return visit.deselect();
  const by = event.shiftKey ? NUDGES[event.key] : undefined;
  const button = findAll("[data-key]", HTMLElement).find(
    ({ dataset }) => dataset.key === event.key.toUpperCase(),
  );
  if (!by && !button) return;
  event.preventDefault();
  event.stopPropagation();

  const [card, slot] = [dataAt(event, "card"), dataAt(event, "slot")];
  if (card && !visit.selection.cards.includes(card)) chooseAlone(visit, card);
  if (slot) visit.select((selection) => selection.choosePile(slot));
  if (by) slide(visit, by);
  else useTool(visit, button?.dataset.tool ?? "");
}

/**
 * Moves the chosen cards, or with none, the chosen pile.
 * @type {(visit: Visit, by: Point) => void}
 */
function slide(visit, by) {
  const [source, pile] = [movableOnFelt(visit), visit.pile];
  if (source) {
    visit.play((state) => nudge(state, visit.chosen, source, by));
  } else if (pile && visit.chosen.length === 0 && canArrange(pile, visit.actor)) {
    visit.play((state) => {
      const { x, y } = placeOf(state, state.slots.get(pile.guid) ?? pile);
      return moveSlot(pile, { x: x + by.x, y: y + by.y });
    });
  }
}

/** @type {(visit: Visit, card: string) => void} */
function chooseAlone(visit, card) {
  visit.selection.cards = [];
  visit.select((selection) => selection.toggle(visit.state, card));
}

/** @type {(event: Event, name: string) => string} */
function dataAt({ target }, name) {
  const selector = name === "card" ? "button[data-card]" : `[data-${name}]`;
  const node = target instanceof Element ? target.closest(selector) : null;
  return node?.getAttribute(`data-${name}`) ?? "";
}
