/**
 * Hangman and Misterio games in equal numbers, whose moves are spread evenly over each second.
 *
 * A game whose last move is still unanswered cannot move, and loses its beat; `writes_per_second`
 * counts the moves that were made.
 */

import { Hangman } from "./hangman.js";
import { Misterio } from "./misterio.js";
import { CATCH_UP_SECONDS, gather, Window, within } from "./scenario.js";
import { SEATS, Table } from "./table.js";

const SEATING_AT_ONCE = 25;

export class Tables {
  /** @type {Table[]} */
  #tables = [];
  #beats = 0;
  #address;
  #load;

  /** @param {import("./websocket.js").Address} address @param {{games: number, rate: number}} load */
  constructor(address, load) {
    this.#address = address;
    this.#load = load;
  }

  async setUp() {
    this.#tables = await gather(this.#load.games, SEATING_AT_ONCE, (number) =>
      new Table(this.#address, number % 2 ? new Misterio() : new Hangman()).setUp(),
    );
  }

  start() {
    const { games, rate } = this.#load;
    const lines = this.#tables.flatMap(({ sessions }) => sessions.map(({ line }) => line));
    return new Window(lines, games * rate, () => {
      const table = this.#tables[this.#beats++ % games];
      if (table.isReady) table.move();
    });
  }

  /** @param {Window} window */
  async finish(window) {
    if (!(await within(CATCH_UP_SECONDS, () => this.#tables.every((table) => table.isReady)))) {
      throw new Error("A move never reached one of its game's players.");
    }
    const latencies = this.#tables
      .flatMap(({ sightings }) => sightings.splice(0))
      .filter(({ sentAt }) => window.pace.covers(sentAt))
      .map(({ sentAt, seenAt }) => seenAt - sentAt);
    const writes = latencies.length / SEATS;
    return window.figures({ latencies, writes, framesEach: writes / this.#load.games });
  }
}
