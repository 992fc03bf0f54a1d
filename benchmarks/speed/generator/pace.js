/** An even beat that does not wait for answers, and the span of it that is measured. */

/** @type {Pace | null} */
let running = null;

/** Called after every read, since timers do not fire while thousands of sockets are being read. */
export function keepPace() {
  running?.catchUp();
}

export class Pace {
  opened = Infinity;
  closed = Infinity;
  /** How long after its time each measured beat came, in ms. @type {number[]} */
  lateness = [];
  #due = performance.now();
  #gap;
  #beat;
  #timer;

  /** @param {number} perSecond @param {() => void} beat */
  constructor(perSecond, beat) {
    this.#gap = 1000 / perSecond;
    this.#beat = beat;
    this.#timer = setInterval(() => this.catchUp(), 1);
    running = this;
  }

  get seconds() {
    return (this.closed - this.opened) / 1000;
  }

  /** @param {number} time */
  covers(time) {
    return time >= this.opened && time < this.closed;
  }

  catchUp() {
    for (const now = performance.now(); this.#due <= now; this.#due += this.#gap) {
      if (this.covers(now)) this.lateness.push(now - this.#due);
      this.#beat();
    }
  }

  open() {
    this.opened = performance.now();
  }

  close() {
    this.closed = performance.now();
    clearInterval(this.#timer);
    running = null;
  }
}

/** By nearest rank. @param {number[]} values @param {number} share */
export function percentile(values, share) {
  return Float64Array.from(values).sort()[Math.ceil(values.length * share) - 1];
}
