/** How long this player must wait between pixels. The server's clock has the last word. */

export class Cooldown {
  onChange = () => {};
  #startedAt = -Infinity;
  #rules;
  #now;

  /**
   * @param {{cooldown: number}} rules Read anew each time, since a host may change it mid-wait.
   * @param {() => number} now In milliseconds.
   */
  constructor(rules, now) {
    this.#rules = rules;
    this.#now = now;
  }

  /** In milliseconds; 0 when the player may paint. */
  get left() {
    return Math.max(0, this.#startedAt + this.#rules.cooldown - this.#now());
  }

  /** @param {number} [left] The server's `retryAfter`; by default, the whole wait. */
  start(left = this.#rules.cooldown) {
    this.#startedAt = left > 0 ? this.#now() + left - this.#rules.cooldown : -Infinity;
    this.onChange();
  }

  clear() {
    this.start(0);
  }
}
