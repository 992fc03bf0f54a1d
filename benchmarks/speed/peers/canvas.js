/**
 * A canvas in Playhall's protocol, for the peers that speak it.
 *
 * Writes are merged into frames as Playhall merges them. It is spared the `set-pixel` echo and the
 * `players` event, which Playhall also sends.
 */

import { randomUUID } from "node:crypto";
import { deflateSync } from "node:zlib";
import { FRAME_MS, paint, REFUSED } from "./rules.js";

/** @typedef {[name: string, ...data: unknown[]]} Event */

/**
 * @typedef {object} Topics
 * @property {(topic: string) => boolean} isRead
 * @property {(topic: string, event: Event) => void} publish
 */

/**
 * @typedef {object} Seat
 * @property {string} topic where its frames go
 * @property {Event} state what it is sent first
 * @property {(payload: unknown) => object} write gives the acknowledgement
 * @property {() => void} leave
 */

/** @typedef {{x: number, y: number, state: {color: number, owner: ?string, status: string}}} Pixel */

const MOST_PLAIN_PIXELS = 40_000;

export class Canvas {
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
  #topics;

  /** @param {import("./rules.js").Shape} shape @param {Topics} topics */
  constructor({ width, height, colors }, topics) {
    this.#topics = topics;
    this.shape = { width, height, colors };
    this.color = new Uint8Array(width * height);
    this.owner = new Uint16Array(width * height);
    /** @type {Pixel[][] | null} */
    this.rows = width * height > MOST_PLAIN_PIXELS ? null : blankRows(width, height);
  }

  /** @param {string} sid @param {boolean} isDelta @returns {Seat} */
  seat(sid, isDelta) {
    let slot = 0;
    /** @type {(index: number, color: number) => void} */
    const put = (index, color) => {
      slot ||= this.#enrol(sid);
      this.#put(index, color, slot);
    };
    this.players[sid] = { id: null, name: "Guest" };
    return {
      topic: `${this.id}/${isDelta ? "delta" : "full"}`,
      state: isDelta
        ? ["canvas-snapshot", this.seq, this.#currentSnapshot()]
        : ["game-state", this.#gameState()],
      write: (payload) => {
        const counts = paint(this.shape, payload, put);
        if (counts?.applied) {
          this.seq++;
          this.#bookFrame();
        }
        return counts ? { ok: true, ...counts, seq: this.seq } : REFUSED;
      },
      leave: () => delete this.players[sid],
    };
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
    const { isRead, publish } = this.#topics;
    const [delta, full] = [`${this.id}/delta`, `${this.id}/full`];
    if (isRead(delta)) publish(delta, ["canvas-patch", this.seq, this.#patch()]);
    if (isRead(full)) publish(full, ["game-state", this.#gameState()]);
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
