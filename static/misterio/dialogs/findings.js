/** The cards that only this player gets to see: an answer to their suspicion, and the Witch's. */

import { openDialog } from "../../playhall/dialogs.js";
import { find } from "../../playhall/dom.js";
import { t } from "../../playhall/i18n.js";
import { faceDown, faceUp, playable } from "../cards.js";
import { cardsOf, SUITS } from "../state/deck.js";
import { canAct, isLive, playerAt, presentSuspicion } from "../state/match.js";

/** @typedef {import("../state/match.js").Match} Match */

/** @param {import("../link.js").Send} send */
export function mountWitch(send) {
  const backs = Object.keys(SUITS).map((suit) =>
    playable(faceDown(suit), () => {
      find("#witch", HTMLDialogElement).close();
      send("match_use_witch", { card_type: suit.toUpperCase() });
    }),
  );
  find("#witch-cards", HTMLElement).append(...backs);
}

/**
 * @param {Match} match
 * @param {Match | null} before
 */
export function showFindings(match, before) {
  const answered = myAnswer(match);
  const vision = match.you?.witch_card;
  if (!isLive(match)) {
    for (const id of ["#finding", "#witch"]) find(id, HTMLDialogElement).close();
  } else if (answered && !(before && myAnswer(before))) {
    showAnswer(match, answered);
  } else if (vision && before && !before.you?.witch_card) {
    show(t("The Witch shows you"), [vision.name], t("This card is in the envelope."));
  }
}

/** @param {Match} match */
function myAnswer(match) {
  return canAct(match) ? presentSuspicion(match) : undefined;
}

/**
 * @param {Match} match
 * @param {import("../state/match.js").Suspicion} suspicion
 */
function showAnswer(match, suspicion) {
  const name = playerAt(match, suspicion.shown_by)?.name ?? "";
  if (suspicion.card) {
    const meaning = t("So it is not in the envelope. It is in your notebook now.");
    show(t("{name} shows you", { name }), [suspicion.card], meaning);
  } else {
    const meaning = t("Any of these that you do not hold is in the envelope.");
    show(t("Nobody could show a card"), cardsOf(suspicion), meaning);
  }
}

/**
 * @param {string} title
 * @param {string[]} cards
 * @param {string} meaning
 */
function show(title, cards, meaning) {
  find("#finding-title", HTMLElement).textContent = title;
  find("#finding-cards", HTMLElement).replaceChildren(...cards.map(faceUp));
  find("#finding-meaning", HTMLElement).textContent = meaning;
  openDialog("finding");
}
