/**
 * examples/tictactoe on boardgame.io, with its own persistent store: `node boardgameio.js PORT`.
 */

import { createRequire } from "node:module";

const require = createRequire(import.meta.url); // it has no ES modules that Node can import
/** @type {typeof import("boardgame.io/core")} */
const { INVALID_MOVE } = require("boardgame.io/core");
/** @type {typeof import("boardgame.io/server")} */
const { FlatFile, Server } = require("boardgame.io/server");

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) =>
  [...line].map(Number),
);

/** @type {import("boardgame.io").Game<{squares: string[]}>} */
const game = {
  name: "tictactoe",
  minPlayers: 2,
  maxPlayers: 2,
  // Playhall has no undo either, and its history would be stored and sent with every move.
  disableUndo: true,
  setup: () => ({ squares: Array(9).fill("") }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    place({ G, playerID }, square) {
      if (G.squares[square] !== "") return INVALID_MOVE;
      G.squares[square] = "XO"[Number(playerID)];
    },
  },
  endIf({ G: { squares }, ctx }) {
    const isWon = LINES.some(
      ([a, b, c]) => squares[a] && squares[a] === squares[b] && squares[a] === squares[c],
    );
    if (isWon) return { winner: ctx.currentPlayer };
    return squares.every(Boolean) ? { draw: true } : undefined;
  },
};

const db = new FlatFile({ dir: `${process.env.PLAYHALL_DATA_DIR}/matches` });
/** @type {any} It is passed on to Node's `listen`, which would otherwise take every address. */
const port = { host: "127.0.0.1", port: Number(process.argv[2]) };
await Server({ games: [game], db, origins: [] }).run({ port });
