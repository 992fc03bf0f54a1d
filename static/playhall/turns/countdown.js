/** The turn timer. It counts down what the server says is left, so a wrong clock does no harm. */

import { find } from "../dom.js";

const URGENT_SECONDS = 5;

export class Countdown {
  #badge = find("#countdown", HTMLElement);
  #tick = 0;

  /** @param {number | null} milliseconds Null when no time is running. */
  set(milliseconds) {
    clearTimeout(this.#tick);
    this.#badge.hidden = milliseconds === null;
    if (milliseconds !== null) this.#run(performance.now() + milliseconds);
  }

  /** @param {number} deadline */
  #run(deadline) {
    const left = Math.max(0, deadline - performance.now());
    const seconds = Math.ceil(left / 1000);
    const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    find("span", HTMLElement, this.#badge).textContent = clock;
    this.#badge.classList.toggle("tint-coral", seconds <= URGENT_SECONDS);
    if (left > 0) this.#tick = setTimeout(() => this.#run(deadline), left % 1000);
  }
}
