/** What players have sent for review, in one pile for each of them. */

/**
 * @typedef {import("../cells.js").Cell} Cell
 * @typedef {Cell & {state: {color: number, owner: string, status?: unknown}}} Pixel
 * @typedef {import("../worms.js").Worm & {owner: string}} Worm
 * @typedef {{id: number | string, name: string}} Author
 * @typedef {Author & {pixels: Map<string, Pixel>, worms: Worm[]}} Pile
 */

/** Past these, a pile forgets its oldest and a new author is not heard: a flood harms only itself. */
export const MOST = { piles: 50, pixels: 2000, worms: 5 };

export class Drafts {
  /** @type {Map<Author["id"], Pile>} */
  piles = new Map();
  /** @type {(() => void)[]} */
  onChange = [];

  /**
   * @param {Author} author
   * @param {Pixel[]} pixels
   * @param {Worm[]} worms
   */
  add({ id, name }, pixels, worms = []) {
    if (!this.piles.has(id) && this.piles.size >= MOST.piles) return;
    const pile = this.piles.get(id) ?? { id, name, pixels: new Map(), worms: [] };
    for (const pixel of pixels) pile.pixels.set(`${pixel.x},${pixel.y}`, pixel);
    for (const place of pile.pixels.keys()) {
      if (pile.pixels.size <= MOST.pixels) break;
      pile.pixels.delete(place);
    }
    pile.worms = [...pile.worms, ...worms].slice(-MOST.worms);
    this.piles.set(id, pile);
    this.#tell();
  }

  /** @param {Author["id"]} id */
  take(id) {
    const pile = this.piles.get(id);
    if (this.piles.delete(id)) this.#tell();
    return pile;
  }

  clear() {
    if (this.piles.size === 0) return;
    this.piles.clear();
    this.#tell();
  }

  /** @returns {Generator<Cell & {color: number}>} Every drafted pixel, and every worm's way. */
  *ghosts() {
    for (const { pixels, worms } of this.piles.values()) {
      for (const { x, y, state } of pixels.values()) yield { x, y, color: state.color };
      for (let { x, y, payload } of worms) {
        for (const step of payload) {
          x += step.x;
          y += step.y;
          yield { x, y, color: Math.max(step.color, 0) };
        }
      }
    }
  }

  #tell() {
    for (const listener of this.onChange) listener();
  }
}
