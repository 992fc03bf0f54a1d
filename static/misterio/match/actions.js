/** The buttons for what the player can do now. One of them stands out as the next step. */

import { element, find, icon } from "../../playhall/dom.js";
import { t } from "../../playhall/i18n.js";
import { showList } from "../../playhall/lists.js";
import { optionsOf } from "../state/options.js";
import { wordFor } from "../words.js";

/** @typedef {import("../state/options.js").Option} Option */

/** @type {Record<Option["kind"], (place: string) => [icon: string, label: string]>} */
const LOOKS = {
  roll: () => ["die", t("Roll the die")],
  enter: (place) => ["door", t("Enter: {place}", { place })],
  approach: (place) => ["forward", t("Towards: {place}", { place })],
  hop: (place) => ["wind", t("Hop: {place}", { place })],
  stay: () => ["minus", t("Stay here")],
  suspect: () => ["search", t("Suspect")],
  end: () => ["check", t("End turn")],
  answer: () => ["chat", t("Answer")],
  accuse: () => ["envelope", t("Accuse")],
  witch: () => ["eye", t("Ask the Witch")],
};

/**
 * @param {import("../state/match.js").Match} match
 * @param {(option: Option) => void} take
 */
export function showActions(match, take) {
  const items = optionsOf(match).map((option, at) => ({
    id: `${option.kind} ${option.place}`,
    option,
    isNext: at === 0 && option.kind !== "witch",
  }));
  showList(find("#actions", HTMLElement), items, ({ option, isNext }) => {
    const [mark, label] = LOOKS[option.kind](wordFor(option.place ?? ""));
    const look = { class: isNext ? "button button-primary" : "button", value: option.kind };
    const button = element("button", { type: "button", ...look }, icon(mark), label);
    // The second half of a double click would land on the button that took this one's place.
    button.addEventListener("click", ({ detail }) => detail < 2 && take(option));
    return button;
  });
}
