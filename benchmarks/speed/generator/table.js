/** Four guests at one game. A move is timed from its sending until each of them sees it. */

import { gather, waitFor } from "./scenario.js";
import { readEvent, Session } from "./socketio.js";

export const SEATS = 4;

/** @typedef {{seat: number, event: string, data: object, shownBy: string}} Move */

/**
 * @typedef {object} Game
 * @property {string} namespace
 * @property {(table: Table) => Promise<void>} begin seats the players
 * @property {(seat: number, event: string, data: any) => void} hear
 * @property {() => boolean} isReady whether it knows whose move it is
 * @property {() => Move} nextMove a legal one
 */

export class Table {
  /** @type {Session[]} */
  sessions = [];
  /** @type {{sentAt: number, seenAt: number}[]} */
  sightings = [];
  /** The seats that have yet to see the last move. @type {Set<number>} */
  #unaware = new Set();
  #shownBy = "";
  #sentAt = 0;
  #game;

  /** @param {import("./websocket.js").Address} address @param {Game} game */
  constructor(address, game) {
    this.address = address;
    this.#game = game;
  }

  get isAnswered() {
    return this.sessions.every((session) => session.unanswered === 0);
  }

  get isReady() {
    return this.#unaware.size === 0 && this.isAnswered && this.#game.isReady();
  }

  async setUp() {
    this.sessions = await gather(SEATS, SEATS, (seat) => this.#connect(seat));
    await this.#game.begin(this);
    await waitFor("a game to start", () => this.isReady);
    return this;
  }

  /** Moves without rest. @param {() => unknown} isDone */
  async playUntil(isDone) {
    for (;;) {
      await waitFor("a move to be shown", () => this.isReady, 1);
      if (isDone()) return;
      this.move();
    }
  }

  /** An untimed event. @param {number} seat @param {string} event @param {object} data */
  async ask(seat, event, data) {
    this.sessions[seat].emit(event, data);
    await waitFor(`an answer to ${event}`, () => this.isAnswered);
  }

  move() {
    const { seat, event, data, shownBy } = this.#game.nextMove();
    this.#unaware = new Set(this.sessions.keys());
    this.#shownBy = shownBy;
    this.#sentAt = performance.now();
    this.sessions[seat].emit(event, data);
  }

  /** @param {number} seat */
  async #connect(seat) {
    const session = new Session(this.address, { namespace: this.#game.namespace });
    session.onEvent = (payload, isCompressed) => {
      const seenAt = performance.now();
      const [event, data] = readEvent(payload, isCompressed);
      this.#game.hear(seat, event, data);
      if (event === this.#shownBy && this.#unaware.delete(seat)) {
        this.sightings.push({ sentAt: this.#sentAt, seenAt });
      }
    };
    await waitFor("a connection", () => session.sid !== "");
    return session;
  }
}

/** @template T @param {T[]} choices */
export function pick(choices) {
  return choices[Math.floor(Math.random() * choices.length)];
}
