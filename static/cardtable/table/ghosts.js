/** The cards that other players are dragging. */

import { element, find, findAll } from "../../playhall/dom.js";
import { onTable } from "../state/layout.js";
import { fractionsOf, likeness, setNumbers } from "./cards.js";

/** @typedef {{seat: number, name: string, card: string | null, x: number, y: number}} Drag */

/** As long as the server keeps a hold that is not renewed. */
const HOLD_MS = 5000;

export class Ghosts {
  /** @type {Map<number, {card: string | null, node: HTMLElement, timer: number}>} */
  #held = new Map();
  #visit;

  /** @param {import("./visit.js").Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    visit.link.on("drag", (drag) => this.#follow(drag));
    visit.link.on("drop", ({ seat }) => this.#release(seat));
    visit.link.on("disconnect", () => this.clear());
  }

  clear() {
    for (const seat of this.#held.keys()) this.#release(seat);
  }

  /** Fades each held card where it lies. */
  markHeld() {
    const held = new Set([...this.#held.values()].map(({ card }) => card));
    for (const node of findAll("[data-card]", HTMLElement)) {
      node.classList.toggle("is-held", held.has(node.dataset.card ?? ""));
    }
  }

  /** @param {Drag} drag */
  #follow({ seat, name, card, x, y }) {
    if (this.#held.get(seat)?.card !== card) this.#release(seat);
    const known = this.#held.get(seat);
    const node = known?.node ?? this.#raise(name, card);
    clearTimeout(known?.timer);
    this.#held.set(seat, { card, node, timer: setTimeout(() => this.#release(seat), HOLD_MS) });
    setNumbers(node, fractionsOf(onTable({ x, y })));
    if (!known) this.markHeld();
  }

  /** @type {(name: string, card: string | null) => HTMLElement} */
  #raise(name, card) {
    const tag = element("bdi", { class: "badge tint-sun" }, name);
    const face = likeness(this.#visit.state.cards.get(card ?? ""));
    return find("#ghosts", HTMLElement).appendChild(element("div", { class: "ghost" }, face, tag));
  }

  /** @param {number} seat */
  #release(seat) {
    const ghost = this.#held.get(seat);
    if (!ghost) return;
    clearTimeout(ghost.timer);
    ghost.node.remove();
    this.#held.delete(seat);
    this.markHeld();
  }
}
