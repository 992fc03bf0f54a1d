/** The cards, by the names that the protocol gives them. */

/** @typedef {{monster: string, victim: string, room: string}} Theory */

export const WITCH = "Salem Witch";

/** @type {Record<keyof Theory, string[]>} */
export const SUITS = {
  monster: ["Dracula", "Frankenstein", "Werewolf", "Ghost", "Mummy", "Dr. Jekyll And Mr Hyde"],
  victim: ["Count", "Countess", "Housekeeper", "Butler", "Maid", "Gardener"],
  room: ["Bedroom", "Library", "Cellar", "Garage", "Laboratory", "Pantheon", "Dining", "Living"],
};

/** Every card that could be in the envelope. */
export const CLUE_CARDS = Object.values(SUITS).flat();

/** @param {Theory} theory */
export function cardsOf({ monster, victim, room }) {
  return [monster, victim, room];
}

/** @param {string} card */
export function suitOf(card) {
  return Object.entries(SUITS).find(([, cards]) => cards.includes(card))?.[0] ?? "witch";
}
