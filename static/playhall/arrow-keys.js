/** Makes a field of buttons one stop for Tab, with the arrow keys to move about in it. */

import { findAll } from "./dom.js";

/** @type {Record<string, [number, number] | undefined>} */
const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 3;

/** @param {HTMLElement} field */
export function mountArrowKeys(field) {
  field.addEventListener("focusin", () => keepOneTabStop(field));
  field.addEventListener("keydown", (event) => {
    const heading = HEADINGS[event.key];
    if (!heading || !(event.target instanceof HTMLElement)) return;
    event.preventDefault();
    nextButton(field, event.target, heading)?.focus();
  });
}

/** @param {HTMLElement} field One whose buttons have just been drawn. */
export function keepOneTabStop(field) {
  const buttons = findAll("button", HTMLButtonElement, field);
  const stop = buttons.find((button) => button === document.activeElement) ?? buttons[0];
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
}

/**
 * @param {HTMLElement} field
 * @param {HTMLElement} from
 * @param {[number, number]} heading
 */
function nextButton(field, from, [right, down]) {
  const origin = from.getBoundingClientRect();
  const ahead = findAll("button", HTMLButtonElement, field).flatMap((button) => {
    const box = button.getBoundingClientRect();
    const [x, y] = [box.x - origin.x, box.y - origin.y];
    const [forward, sideways] = [x * right + y * down, Math.abs(x * down + y * right)];
    return forward > 1 ? { button, cost: forward + SIDEWAYS_COST * sideways } : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost).at(0)?.button;
}
