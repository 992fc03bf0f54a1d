/**
 * Games of tic-tac-toe between two `socket.io-client`s each, on Playhall's kit or on boardgame.io.
 *
 * A move is made once both players have been shown the one before, and its time ends when both have
 * been shown it, with the right board. Setting a game up is no part of what is measured.
 */

import { io } from "socket.io-client";
import { Pace, percentile } from "./pace.js";
import { CATCH_UP_SECONDS, gather, post, waitFor, within } from "./scenario.js";
import { complain } from "./websocket.js";

/** It fills the board, and nobody wins. */
const SQUARES = [0, 1, 2, 4, 3, 5, 7, 6, 8];
const BOARDS = [0, ...SQUARES].map((_, moves) => {
  const board = Array(9).fill("");
  for (let move = 0; move < moves; move++) board[SQUARES[move]] = "XO"[move % 2];
  return board.join();
});
const SEATING_AT_ONCE = 10;

/** @typedef {import("./websocket.js").Address} Address */

class Duel {
  /** How many moves have been sent, and of how many each player has seen the board. */
  moves = 0;
  seen = [-1, -1];
  sentAt = 0;
  onSettled = () => {};
  /** @type {import("socket.io-client").Socket[]} */
  sockets = [];

  /** @param {Address} address */
  constructor(address) {
    this.address = address;
  }

  get isSettled() {
    return this.seen.every((moves) => moves === this.moves);
  }

  /** @param {number} player @param {string[]} squares */
  see(player, squares) {
    if (this.seen[player] === this.moves || squares.join() !== BOARDS[this.moves]) return;
    this.seen[player] = this.moves;
    if (this.isSettled) this.onSettled();
  }

  /** @param {Record<string, string>} query */
  connect(query) {
    const { host, port } = this.address;
    /** @type {object} Its types leave out that deflate can be turned off. */
    const plain = { perMessageDeflate: false };
    const options = { ...plain, transports: ["websocket"], forceNew: true, reconnection: false };
    const socket = io(`http://${host}:${port}/tictactoe`, { ...options, query });
    socket.on("disconnect", (reason) => complain(`A connection was lost: ${reason}.`));
    socket.on("connect_error", (error) => complain(error.message));
    this.sockets.push(socket);
    return socket;
  }
}

class OnPlayhall extends Duel {
  /** @type {any[]} */
  #states = [];

  async begin() {
    if (this.sockets.length > 0) {
      this.sockets[0].emit("rematch");
      return;
    }
    const room = { name: "Duel", private: true, seconds: 600 };
    const { id } = await post(this.address, "/tictactoe/rooms", room);
    for (const player of [0, 1]) {
      const socket = this.connect({ roomId: id });
      socket.on("error", (refusal) => complain(refusal.message));
      socket.on("state", (state) => {
        this.#states[player] = state;
        if (state.phase !== "waiting") this.see(player, state.view.squares);
      });
    }
  }

  /** @param {number} square */
  send(square) {
    const [{ seat, awaited }] = this.#states;
    this.sockets[seat === awaited ? 0 : 1].emit("place", { square });
  }

  get isDrawn() {
    return this.#states.every(({ result }) => result?.draw);
  }
}

class OnBoardgameIo extends Duel {
  /** @type {any[]} */
  #states = [];
  /** @type {string[]} */
  #credentials = [];
  #match = "";

  async begin() {
    const games = "/games/tictactoe";
    this.#match = (await post(this.address, `${games}/create`, { numPlayers: 2 })).matchID;
    for (const player of [0, 1]) {
      const seat = { playerID: String(player), playerName: `Player ${player}` };
      const joined = await post(this.address, `${games}/${this.#match}/join`, seat);
      this.#credentials[player] = joined.playerCredentials;
    }
    for (const player of [0, 1]) {
      const socket = this.sockets[player] ?? this.#open(player);
      socket.emit("sync", this.#match, String(player), this.#credentials[player], 2);
    }
  }

  /** @param {number} square */
  send(square) {
    const [{ ctx, _stateID }] = this.#states;
    const playerID = ctx.currentPlayer;
    const credentials = this.#credentials[playerID];
    const payload = { type: "place", args: [square], playerID, credentials };
    const action = { type: "MAKE_MOVE", payload };
    this.sockets[playerID].emit("update", action, _stateID, this.#match, playerID);
  }

  get isDrawn() {
    return this.#states.every(({ ctx }) => ctx.gameover?.draw);
  }

  /** @param {number} player */
  #open(player) {
    /** @param {any} state */
    const take = (state) => {
      this.#states[player] = state;
      this.see(player, state.G.squares);
    };
    return this.connect({})
      .on("sync", (_match, { state }) => take(state))
      .on("update", (_match, state) => take(state));
  }
}

export class Duels {
  #duels;

  /** @param {Address} address @param {{protocol: string, games: number}} load */
  constructor(address, { protocol, games }) {
    const Kind = protocol === "boardgameio" ? OnBoardgameIo : OnPlayhall;
    this.#duels = Array.from({ length: games }, () => new Kind(address));
  }

  /** Gives every pair an empty board. */
  async begin() {
    await gather(this.#duels.length, SEATING_AT_ONCE, async (number) => {
      const duel = this.#duels[number];
      Object.assign(duel, { moves: 0, seen: [-1, -1], onSettled() {} });
      await duel.begin();
    });
    await waitFor("the games to start", () => this.#duels.every((duel) => duel.isSettled));
  }

  /**
   * Plays every game to its end: at `rate` moves a second in all, or with none as fast as it goes.
   * @param {number | null} rate
   */
  async play(rate) {
    /** @type {number[]} */
    const latencies = [];
    const began = performance.now();
    let ended = began;
    /** @param {OnPlayhall | OnBoardgameIo} duel */
    const move = (duel) => {
      if (!duel.isSettled || duel.moves === SQUARES.length) return;
      duel.sentAt = performance.now();
      duel.send(SQUARES[duel.moves++]);
    };
    for (const duel of this.#duels) {
      duel.onSettled = () => {
        ended = performance.now();
        latencies.push(ended - duel.sentAt);
        if (!rate) move(duel);
      };
    }
    let beats = 0;
    const pace = rate
      ? new Pace(rate, () => move(this.#duels[beats++ % this.#duels.length]))
      : null;
    if (!pace) this.#duels.forEach(move);
    const moves = this.#duels.length * SQUARES.length;
    const isDone = await within(CATCH_UP_SECONDS, () => latencies.length === moves);
    pace?.close();
    if (!isDone) throw new Error("A move never reached one of its game's players.");
    if (!this.#duels.every((duel) => duel.isDrawn))
      throw new Error("A game did not end in a draw.");
    return { moves, seconds: (ended - began) / 1000, p99_ms: percentile(latencies, 0.99) };
  }
}
