/** What was written to a canvas, against what a viewer saw of it. */

/** @typedef {{width: number, height: number, colors: number}} Shape */
/** @typedef {{color: number, owner: string, sentAt: number}} Write */

/** Chooses writes that a viewer can tell apart, and remembers them. */
export class Ledger {
  /** Each pixel's writes, oldest first. @type {Map<number, Write[]>} */
  writes = new Map();
  count = 0;
  /** The pixels to paint, round and round. Any pattern in it would flatter compression. */
  #tour;

  /** @param {Shape} shape @param {number} painters who take strict turns */
  constructor(shape, painters) {
    this.shape = shape;
    this.size = shape.width * shape.height;
    // Each pixel then has one painter, so its writes reach the server in the order sent.
    this.#tour = shuffled(this.size).subarray(this.size % Math.max(1, painters));
  }

  /**
   * The next write. It always changes its pixel's colour, and never to 0.
   * @param {string} owner
   * @param {number} sentAt
   */
  next(owner, sentAt) {
    const { width, colors } = this.shape;
    const index = this.#tour[this.count++ % this.#tour.length];
    const earlier = this.writes.get(index) ?? [];
    const last = earlier.at(-1)?.color ?? Math.floor(Math.random() * (colors - 1));
    const color = 1 + (last % (colors - 1));
    this.writes.set(index, [...earlier, { color, owner, sentAt }]);
    return { x: index % width, y: Math.floor(index / width), state: { color } };
  }
}

/** The numbers below `count`, in random order. @param {number} count */
function shuffled(count) {
  const numbers = new Uint32Array(count);
  for (let next = 0; next < count; next++) {
    const place = Math.floor(Math.random() * (next + 1));
    numbers[next] = numbers[place];
    numbers[place] = next;
  }
  return numbers;
}

/** One viewer's board. */
export class Mirror {
  /** How many of the ledger's writes it has seen, or seen painted over. */
  seen = 0;
  /** @type {{sentAt: number, seenAt: number}[]} */
  sightings = [];
  #ledger;
  #colors;
  /** @type {Map<number, ?string>} */
  #owners = new Map();
  /** @type {Map<number, number>} */
  #seenOfPixel = new Map();

  /** @param {Ledger} ledger */
  constructor(ledger) {
    this.#ledger = ledger;
    this.#colors = new Uint16Array(ledger.size);
  }

  /** @param {number} index @param {number} color @param {?string} owner @param {number} seenAt */
  see(index, color, owner, seenAt) {
    if (owner || this.#owners.has(index)) this.#owners.set(index, owner);
    if (color === this.#colors[index]) return;
    this.#colors[index] = color;
    const writes = this.#ledger.writes.get(index) ?? [];
    const from = this.#seenOfPixel.get(index) ?? 0;
    const to = 1 + writes.findIndex((write, place) => place >= from && write.color === color);
    if (to === 0) return;
    for (const { sentAt } of writes.slice(from, to)) this.sightings.push({ sentAt, seenAt });
    this.#seenOfPixel.set(index, to);
    this.seen += to - from;
  }

  /** The first way in which the board is not what was written, or null. */
  fault() {
    const colors = new Uint16Array(this.#ledger.size);
    for (const [index, writes] of this.#ledger.writes) {
      const { color, owner } = writes[writes.length - 1];
      colors[index] = color;
      if (this.#colors[index] === color && this.#owners.get(index) !== owner) {
        return `pixel ${index} belongs to ${this.#owners.get(index)}, not ${owner}`;
      }
    }
    if (Buffer.from(colors.buffer).equals(Buffer.from(this.#colors.buffer))) return null;
    const index = colors.findIndex((color, place) => color !== this.#colors[place]);
    return `pixel ${index} has colour ${this.#colors[index]}, not ${colors[index]}`;
  }
}
