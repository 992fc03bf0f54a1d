/** The protocol's names for cards and squares, in the page's language. */

import { t } from "../playhall/i18n.js";

/** @type {Record<string, string>} */
const NAMES = {
  monster: t("Monster"),
  victim: t("Victim"),
  room: t("Room"),
  "Dr. Jekyll And Mr Hyde": t("Jekyll & Hyde"),
  "Salem Witch": t("Salem Witch"),
  Dracula: t("Dracula"),
  Frankenstein: t("Frankenstein"),
  Werewolf: t("Werewolf"),
  Ghost: t("Ghost"),
  Mummy: t("Mummy"),
  Count: t("Count"),
  Countess: t("Countess"),
  Housekeeper: t("Housekeeper"),
  Butler: t("Butler"),
  Maid: t("Maid"),
  Gardener: t("Gardener"),
  Bedroom: t("Bedroom"),
  Library: t("Library"),
  Cellar: t("Cellar"),
  Garage: t("Garage"),
  Laboratory: t("Laboratory"),
  Pantheon: t("Pantheon"),
  Trap: t("Trap"),
  Spider: t("Spider"),
  Cobra: t("Cobra"),
  Bat: t("Bat"),
  Scorpion: t("Scorpion"),
  Dining: t("Dining room"),
  Living: t("Living room"),
  Regular: t("Corridor"),
};

/** @param {string} name A card, a suit or a kind of square. */
export function wordFor(name) {
  return NAMES[name] ?? name;
}

/** @param {import("./state/deck.js").Theory} theory */
export function wordsFor({ monster, victim, room }) {
  return [monster, victim, room].map(wordFor).join(" · ");
}
