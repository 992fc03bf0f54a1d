/** Misterio players who head for rooms, suspect, answer truthfully, and in the end accuse. */

import { randomUUID } from "node:crypto";
import { pick, SEATS } from "./table.js";

const MONSTERS = ["Dracula", "Frankenstein", "Werewolf", "Ghost", "Mummy"];
const VICTIMS = ["Count", "Countess", "Housekeeper", "Butler", "Maid", "Gardener"];
const ROOMS = "Bedroom Library Cellar Garage Laboratory Pantheon Dining Living".split(" ");
const ROOM_SQUARES = new Set(
  "3,6 6,9 4,13 16,6 13,9 15,13 6,4 13,3 10,6 6,17 13,15 10,13".split(" "),
);
/** A view grows with its log, so a game that is played faster must not also be played longer. */
const TURNS_BEFORE_ACCUSING = 12;

/** @typedef {[seat: number, event: string, data?: object]} Choice */

export class Misterio {
  namespace = "/misterio";
  #name = randomUUID();
  /** The latest view of each seat. @type {any[]} */
  #views = [];
  #turns = 0;
  #hasBegun = false;
  #length;

  /** @param {number} length How many turns are played before the players accuse. */
  constructor(length = TURNS_BEFORE_ACCUSING) {
    this.#length = length;
  }

  /** The room's id, once its round is over. */
  get finishedRoom() {
    return this.#views[0].phase === "OVER" ? this.#name : null;
  }

  /** @param {import("./table.js").Table} table */
  async begin(table) {
    const lobby = { lobby_name: this.#name };
    const timers = { turn_seconds: 600, question_seconds: 600 };
    await table.ask(0, "lobby_create", { ...lobby, ...timers, player_name: "Player 0" });
    for (let seat = 1; seat < SEATS; seat++) {
      await table.ask(seat, "lobby_join", { ...lobby, player_name: `Player ${seat}` });
    }
    await table.ask(0, "lobby_start_match", lobby);
  }

  /** @param {number} seat @param {string} event @param {any} data */
  hear(seat, event, data) {
    if (event !== "view") return;
    this.#name = data.id;
    this.#views[seat] = data.view;
    this.#hasBegun ||= this.#views.filter(({ phase }) => phase === "PLAYING").length === SEATS;
  }

  isReady() {
    return this.#hasBegun;
  }

  /** @returns {import("./table.js").Move} */
  nextMove() {
    const [seat, event, data] = this.#choose();
    const room = event.startsWith("lobby") ? "lobby_name" : "match_name";
    return { seat, event, data: { [room]: this.#name, ...data }, shownBy: "view" };
  }

  /** @returns {Choice} */
  #choose() {
    const { phase, host, question, turn } = this.#views[0];
    if (phase === "OVER") return [0, "match_rematch"];
    if (phase === "PLAYING") return question ? this.#answer(question) : this.#play(turn.seat);
    this.#turns = 0;
    return [this.#seatOf(host), "lobby_start_match"];
  }

  /** @param {any} question @returns {Choice} */
  #answer({ asked, monster, victim, room }) {
    const seat = this.#seatOf(asked);
    /** @type {{name: string}[]} */
    const hand = this.#views[seat].you.hand;
    const card = hand.find(({ name }) => [monster, victim, room].includes(name));
    const response = card ? "affirmative" : "negative";
    return [seat, "match_question_res", { response, reply_card: card?.name }];
  }

  /** @param {number} number @returns {Choice} */
  #play(number) {
    const seat = this.#seatOf(number);
    const { turn, players } = this.#views[seat];
    const me = players.find((/** @type {any} */ player) => player.number === number);
    const suspects = { monster: pick(MONSTERS), victim: pick(VICTIMS) };
    if (this.#turns >= this.#length) {
      return [seat, "match_accuse", { ...suspects, room: pick(ROOMS) }];
    }
    if (turn.dice === null) return [seat, "match_roll_dice"];
    if (!turn.moved) return [seat, "match_move", destination(turn.reachable)];
    if (!turn.suspected && ROOMS.includes(me.square)) {
      return [seat, "match_suspect", { ...suspects, room: me.square }];
    }
    this.#turns++;
    return [seat, "match_end_turn"];
  }

  /** @param {number} number */
  #seatOf(number) {
    return this.#views.findIndex(({ you }) => you.number === number);
  }
}

/** @param {{pos_x: number, pos_y: number}[]} reachable */
function destination(reachable) {
  const rooms = reachable.filter(({ pos_x, pos_y }) => ROOM_SQUARES.has(`${pos_x},${pos_y}`));
  const { pos_x, pos_y } = pick(rooms.length > 0 ? rooms : reachable);
  return { pos_x, pos_y };
}
