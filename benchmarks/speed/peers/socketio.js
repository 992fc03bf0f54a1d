/**
 * A canvas on Node's socket.io, in Playhall's protocol: `node socketio.js PORT`.
 *
 * Writes are merged into frames as Playhall merges them, and a room's broadcast is encoded and
 * framed once. It is spared the `set-pixel` echo and the `players` event, which Playhall also sends.
 */

import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { deflateSync } from "node:zlib";
import { Server } from "socket.io";
import { BACKLOG, DEFLATE, FRAME_MS, PING_MS, paint, REFUSED } from "./rules.js";

/** @typedef {{x: number, y: number, state: {color: number, owner: ?string, status: string}}} Pixel */

const MOST_PLAIN_PIXELS = 40_000;

class Canvas {
  id = randomUUID();
  seq = 0;
  /** @type {Record<string, {id: null, name: string}>} */
  players = {};
  /** @type {Record<number, {sid: string, id: null, name: string}>} */
  #owners = {};
  #slots = 0;
  /** @type {Set<number>} */
  #changed = new Set();
  /** @type {number[]} */
  #newSlots = [];
  #sentSeq = 0;
  #nextFrame = 0;
  #isBooked = false;
  #snapshot = { seq: -1, data: {} };

  /** @param {import("./rules.js").Shape} shape */
  constructor({ width, height, colors }) {
    this.shape = { width, height, colors };
    this.color = new Uint8Array(width * height);
    this.owner = new Uint16Array(width * height);
    /** @type {Pixel[][] | null} */
    this.rows = width * height > MOST_PLAIN_PIXELS ? null : blankRows(width, height);
  }

  /** @param {import("socket.io").Socket} socket */
  seat(socket) {
    const sid = socket.id;
    let slot = 0;
    /** @type {(index: number, color: number) => void} */
    const put = (index, color) => {
      slot ||= this.#enrol(sid);
      this.#put(index, color, slot);
    };
    socket.on("set-pixel", (payload, answer) => {
      const counts = paint(this.shape, payload, put);
      if (counts?.applied) {
        this.seq++;
        this.#bookFrame();
      }
      if (typeof answer === "function") {
        answer(counts ? { ok: true, ...counts, seq: this.seq } : REFUSED);
      }
    });
    socket.on("disconnect", () => delete this.players[sid]);
    this.players[sid] = { id: null, name: "Guest" };
    if (socket.handshake.query.sync === "delta") {
      socket.join(`${this.id}/delta`);
      socket.emit("canvas-snapshot", this.seq, this.#currentSnapshot());
    } else {
      socket.join(`${this.id}/full`);
      socket.emit("game-state", this.#gameState());
    }
  }

  /** @param {string} sid */
  #enrol(sid) {
    const slot = ++this.#slots;
    this.#owners[slot] = { sid, ...this.players[sid] };
    this.#newSlots.push(slot);
    return slot;
  }

  /** @param {number} index @param {number} color @param {number} slot */
  #put(index, color, slot) {
    this.color[index] = color;
    this.owner[index] = slot;
    this.#changed.add(index);
    if (this.rows) {
      const { width } = this.shape;
      const { state } = this.rows[Math.floor(index / width)][index % width];
      state.color = color;
      state.owner = this.#owners[slot].sid;
    }
  }

  #bookFrame() {
    if (this.#isBooked) return;
    this.#isBooked = true;
    setTimeout(() => this.#sendFrame(), Math.max(0, this.#nextFrame - performance.now()));
  }

  #sendFrame() {
    this.#isBooked = false;
    this.#nextFrame = performance.now() + FRAME_MS;
    const { rooms } = io.sockets.adapter;
    const [delta, full] = [`${this.id}/delta`, `${this.id}/full`];
    if (rooms.has(delta)) io.to(delta).emit("canvas-patch", this.seq, this.#patch());
    if (rooms.has(full)) io.to(full).emit("game-state", this.#gameState());
    this.#changed.clear();
    this.#newSlots = [];
    this.#sentSeq = this.seq;
  }

  #patch() {
    const pixels = [];
    for (const index of this.#changed) pixels.push(index, this.color[index], this.owner[index]);
    const filled = this.#newSlots.map((slot) => [slot, this.#owners[slot]]);
    const owners = filled.length > 0 ? Object.fromEntries(filled) : undefined;
    return { since: this.#sentSeq, owners, pixels };
  }

  #gameState() {
    return { id: this.id, ...this.shape, seq: this.seq, players: this.players, pixels: this.rows };
  }

  #currentSnapshot() {
    if (this.#snapshot.seq !== this.seq) {
      const planes = { colorPlane: pack(this.color), ownerPlane: pack(this.owner) };
      this.#snapshot = { seq: this.seq, data: { ...this.shape, ...planes, owners: this.#owners } };
    }
    return this.#snapshot.data;
  }
}

/** @param {number} width @param {number} height */
function blankRows(width, height) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => ({
      x,
      y,
      state: { color: 0, owner: null, status: "" },
    })),
  );
}

/** @param {Uint8Array | Uint16Array} plane */
function pack(plane) {
  return deflateSync(plane, { level: 1 }).toString("base64");
}

/** @type {Map<unknown, Canvas>} */
const canvases = new Map();

const http = createServer(async (request, response) => {
  if (request.method !== "POST") return void response.writeHead(404).end();
  const canvas = new Canvas(/** @type {import("./rules.js").Shape} */ (await json(request)));
  canvases.set(canvas.id, canvas);
  response.writeHead(201).end(JSON.stringify({ id: canvas.id }));
});

const io = new Server(http, {
  transports: ["websocket"],
  serveClient: false,
  pingInterval: PING_MS,
  perMessageDeflate: DEFLATE,
});

io.on("connection", (socket) => {
  const canvas = canvases.get(socket.handshake.query.gameId);
  if (canvas) canvas.seat(socket);
  else socket.disconnect(true);
});

http.listen(Number(process.argv[2]), "127.0.0.1", BACKLOG);
