/** The middle of the table: the slots' mats and labels, and the cards on them. */

import { element, find, icon } from "../../playhall/dom.js";
import { t } from "../../playhall/i18n.js";
import { showList } from "../../playhall/lists.js";
import { canRead, canWrite } from "../state/access.js";
import { feltSlots, LOOSE, placeOf, stacksOf } from "../state/layout.js";
import { cardCount, cardName, slotName } from "../words.js";
import { fractionsOf, setNumbers, showCards } from "./cards.js";

/** @import { Visit } from "./visit.js" */

/** Enough to see a card that lies askew under the top one, and the next when that is lifted. */
const DRAWN_OF_A_STACK = 3;

/** @param {Visit} visit */
export function showFelt(visit) {
  showMats(visit);
  const stacks = stacksOf(visit.state).flatMap((stack) => cardsOfStack(visit, stack));
  showCards(find("#felt-cards", HTMLElement), stacks);
  find("#bare-table", HTMLElement).hidden = visit.state.cards.size > 0 || !visit.actor;
}

/** @param {Visit} visit */
function showMats({ state, actor, pile }) {
  const mats = feltSlots(state).map((slot) => ({
    id: slot.guid,
    name: slotName(state, slot),
    count: slot.cards.length,
    at: placeOf(state, slot),
    loose: slot.name === LOOSE,
    mark: slot.hidden ? "lock" : actor && !canWrite(slot, actor) ? "eye" : "",
    chosen: Boolean(actor) && slot === pile,
  }));
  showList(find("#mats", HTMLElement), mats, ({ id, name, count, at, loose, mark, chosen }) => {
    const words = [name, cardCount(count), mark === "lock" ? t("Hidden") : []].flat().join(", ");
    const label = element(
      "button",
      { type: "button", class: "slot-label", "aria-label": words, "aria-pressed": String(chosen) },
      mark && icon(mark),
      element("bdi", { class: "clipped" }, name),
      " ",
      element("b", {}, String(count)),
    );
    const mat = element("div", { class: loose ? "mat is-loose" : "mat", "data-slot": id }, label);
    setNumbers(mat, fractionsOf(at));
    return mat;
  });
}

/**
 * @param {Visit} visit
 * @param {import("../state/layout.js").Stack} stack
 * @returns {import("./cards.js").Shown[]}
 */
function cardsOfStack({ state, actor, selection }, { slot, at, cards }) {
  const isCountedByLabel = slot.name !== LOOSE && cards.length === slot.cards.length;
  return cards.slice(-DRAWN_OF_A_STACK).map((card) => {
    const isTop = card === cards.at(-1);
    return {
      card,
      reachable: isTop && canRead(slot, actor),
      chosen: selection.cards.includes(card.guid),
      label: `${cardName(card)}, ${slotName(state, slot)}`,
      count: isTop && !isCountedByLabel ? cards.length : 1,
      numbers: {
        ...fractionsOf(at),
        turn: card.geometry.rotation,
        size: card.geometry.scaling,
        depth: isTop ? Math.min(Math.ceil((cards.length - 1) / 8), 6) : 0,
      },
    };
  });
}
