/** Hangman players who guess new letters at random, and ask for a rematch at the end. */

import { randomUUID } from "node:crypto";
import { post } from "./scenario.js";
import { pick, SEATS } from "./table.js";

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

export class Hangman {
  namespace = "/hangman";
  /** @type {number[]} */
  #ids = [];
  #letters = ALPHABET;
  /** @type {number | "rematch" | null} */
  #awaited = null;

  /** @param {import("./table.js").Table} table */
  async begin(table) {
    const options = { name: randomUUID(), playerCount: SEATS, turnSeconds: 600 };
    const { id } = await post(table.address, "/hangman/game/", options);
    for (let seat = 0; seat < SEATS; seat++) await table.ask(seat, "join", { roomCode: id });
  }

  /** @param {number} seat @param {string} event @param {any} data */
  hear(seat, event, data) {
    if (event === "accepted") this.#ids[seat] = data.id;
    if (event === "player-guessing" && data.id === this.#ids[seat]) this.#awaited = seat;
    if (event === "game-complete" && seat === 0) this.#awaited = "rematch";
  }

  isReady() {
    return this.#awaited !== null;
  }

  /** @returns {import("./table.js").Move} */
  nextMove() {
    const seat = this.#awaited;
    this.#awaited = null;
    if (typeof seat !== "number") {
      this.#letters = ALPHABET;
      return { seat: 0, event: "rematch", data: {}, shownBy: "synchronise" };
    }
    const character = pick(this.#letters);
    this.#letters = this.#letters.filter((letter) => letter !== character);
    return { seat, event: "make-guess", data: { character }, shownBy: "guess" };
  }
}
