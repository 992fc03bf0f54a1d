/** Drawing a card. */

import { element } from "../playhall/dom.js";
import { suitOf } from "./state/deck.js";
import { wordFor } from "./words.js";

/** @param {string} card Or "back". */
export function pictureOf(card) {
  const slug = card.toLowerCase().replace(/[^a-z]+/g, "-");
  const src = new URL(`./art/cards/${slug}.svg`, import.meta.url).href;
  return element("img", { src, alt: "", draggable: "false" });
}

/** @param {string} card */
export function faceUp(card) {
  const look = { class: `playing-card suit-${suitOf(card)}`, "data-card": card };
  return element("span", look, pictureOf(card), element("b", {}, wordFor(card)));
}

/** @param {string} suit */
export function faceDown(suit) {
  const look = { class: `playing-card suit-${suit}` };
  return element("span", look, pictureOf("back"), element("b", {}, wordFor(suit)));
}

/**
 * @param {HTMLElement} card
 * @param {() => void} play
 */
export function playable(card, play) {
  const button = element("button", { type: "button", class: "card-button" }, card);
  button.addEventListener("click", play);
  return button;
}
