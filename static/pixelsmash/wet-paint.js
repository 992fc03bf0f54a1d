/**
 * Pixels that this player has painted and the mirror does not show yet. They lie over the mirror,
 * never in it, so taking them away always uncovers the server's truth.
 */

/**
 * @typedef {{index: number, color: number}} Dab
 * @typedef {(dabs: Dab[]) => Promise<number | null>} Deliver Gives the acknowledged `seq`, or null.
 */

const MOST_DABS_A_MESSAGE = 10_000;

export class WetPaint {
  /** @type {Map<number, Dab>} The newest dab on each pixel. */
  dabs = new Map();
  /** @type {(indexes: number[]) => void} */
  onChange = () => {};
  /** @type {Map<number, Dab>} */
  #unsent = new Map();
  /** @type {{seq: number, dabs: Dab[]}[]} */
  #accepted = [];
  #mirror;

  /** @param {{seq: number}} mirror */
  constructor(mirror) {
    this.#mirror = mirror;
  }

  /** @param {Dab[]} dabs */
  add(dabs) {
    for (const dab of dabs) {
      this.dabs.set(dab.index, dab);
      this.#unsent.set(dab.index, dab);
    }
    this.onChange(dabs.map((dab) => dab.index));
  }

  /** @param {Deliver} deliver */
  async send(deliver) {
    const dabs = [...this.#unsent.values()];
    this.#unsent.clear();
    const answers = [];
    for (let at = 0; at < dabs.length; at += MOST_DABS_A_MESSAGE) {
      const batch = dabs.slice(at, at + MOST_DABS_A_MESSAGE);
      answers.push(deliver(batch).then((seq) => this.#answer(batch, seq)));
    }
    await Promise.all(answers);
  }

  /** Drops what the mirror has caught up with. Any sooner, and the old colour would flicker back. */
  dry() {
    const { seq } = this.#mirror;
    const dried = this.#accepted.filter((batch) => batch.seq <= seq);
    this.#accepted = this.#accepted.filter((batch) => batch.seq > seq);
    for (const batch of dried) this.#remove(batch.dabs);
  }

  /** For a lost connection: a server that crashed may never reach the awaited `seq` again. */
  wipe() {
    this.#unsent.clear();
    this.#accepted = [];
    this.#remove([...this.dabs.values()]);
  }

  /**
   * @param {Dab[]} dabs
   * @param {number | null} seq
   */
  #answer(dabs, seq) {
    if (seq === null) this.#remove(dabs);
    else this.#accepted.push({ seq, dabs });
    this.dry();
  }

  /** @param {Dab[]} dabs */
  #remove(dabs) {
    const uncovered = dabs.filter((dab) => this.dabs.get(dab.index) === dab);
    for (const { index } of uncovered) this.dabs.delete(index);
    this.onChange(uncovered.map((dab) => dab.index));
  }
}
