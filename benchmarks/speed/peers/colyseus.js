/**
 * A canvas on Colyseus, with its own schema sync: `node colyseus.js PORT`.
 *
 * The board is a map of the painted pixels, each one number, so a patch lists only what changed and
 * a blank board costs nothing to join. Its heartbeat is slowed from 3 s to the others' 20 s.
 */

import { Room, Server } from "@colyseus/core";
import { Encoder, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { BACKLOG, DEFLATE, FRAME_MS, PING_MS, paint, REFUSED } from "./rules.js";

Encoder.BUFFER_SIZE = 1024 * 1024;

/** `pixels` maps an index to `slot << 16 | color`, and `owners` a slot to a session id. */
const Board = schema({ owners: t.map("string"), pixels: t.map("uint32") }, "Board");

class Canvas extends Room {
  state = new Board();
  patchRate = FRAME_MS;
  #seq = 0;
  /** @type {Map<string, number>} */
  #slots = new Map();

  /** @param {import("./rules.js").Shape} shape */
  onCreate(shape) {
    this.onMessage("set-pixel", ({ sessionId }, payload) => {
      const counts = paint(shape, payload, (index, color) => {
        this.state.pixels.set(String(index), (this.#slotOf(sessionId) << 16) | color);
      });
      if (counts?.applied) this.#seq++;
      return counts ? { ok: true, ...counts, seq: this.#seq } : REFUSED;
    });
  }

  /** @param {string} sessionId */
  #slotOf(sessionId) {
    let slot = this.#slots.get(sessionId);
    if (slot === undefined) {
      slot = this.#slots.size + 1;
      this.#slots.set(sessionId, slot);
      this.state.owners.set(String(slot), sessionId);
    }
    return slot;
  }
}

const transport = new WebSocketTransport({ pingInterval: PING_MS, perMessageDeflate: DEFLATE });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("canvas", Canvas);
await server.listen(Number(process.argv[2]), "127.0.0.1", BACKLOG);
