/** Socket.IO over a `Line`, and the canvas protocol of Playhall and the socket.io peer. */

import { inflateSync } from "node:zlib";
import { post, waitFor } from "./scenario.js";
import { complain, Line, unpack } from "./websocket.js";

/** @typedef {import("./websocket.js").Address} Address */

/** Longer than this on the wire, a message after the handshake can only be an event. */
const LONGEST_CONTROL = 256;

export class Session {
  sid = "";
  events = 0;
  unanswered = 0;
  /** The payload is good only during the call. @type {Line["onMessage"] | null} */
  onEvent = null;
  #prefix;
  #auth;
  #asked = 0;

  /**
   * Long events are skimmed, unless `onEvent` is set before the server answers.
   * @param {Address} address
   * @param {{namespace?: string, query?: string, deflate?: boolean, auth?: object}} options
   */
  constructor(address, { namespace, query = "", deflate = false, auth }) {
    this.#auth = auth ? JSON.stringify(auth) : "";
    this.#prefix = namespace ? `${namespace},` : "";
    this.line = new Line(address, `/socket.io/?EIO=4&transport=websocket${query}`, deflate);
    this.line.onSkipped = () => this.events++;
    this.line.onMessage = (payload, isCompressed) => this.#hear(payload, isCompressed);
  }

  /** Always asks for an acknowledgement, as the pages do. @param {string} event @param {object} data */
  emit(event, data) {
    this.unanswered++;
    this.line.send(`42${this.#prefix}${this.#asked++}${JSON.stringify([event, data])}`);
  }

  /** @param {Buffer} payload @param {boolean} isCompressed */
  #hear(payload, isCompressed) {
    const isLong = this.sid !== "" && payload.length > LONGEST_CONTROL;
    const text = isLong ? "42" : unpack(payload, isCompressed).toString();
    if (text.startsWith("42")) {
      this.events++;
      this.onEvent?.(payload, isCompressed);
    } else if (text.startsWith("43")) {
      this.unanswered--;
      if (!text.includes('"ok":true')) complain(`The server refused: ${text}`);
    } else if (text === "2") {
      this.line.send("3");
    } else if (text.startsWith("0")) {
      this.line.send(`40${this.#prefix}${this.#auth}`);
    } else if (text.startsWith("40")) {
      this.sid = JSON.parse(text.slice(text.indexOf("{"))).sid;
      this.line.skims = !this.onEvent;
    } else {
      complain(`The server ended a session: ${text}`);
    }
  }
}

/** @param {Buffer} payload @param {boolean} isCompressed @returns {[string, ...any[]]} */
export function readEvent(payload, isCompressed) {
  const packet = unpack(payload, isCompressed);
  return JSON.parse(packet.toString("utf8", packet.indexOf("[")));
}

/** @param {string} plane */
export function readPlane(plane) {
  return inflateSync(Buffer.from(plane, "base64"));
}

/** @type {import("./canvas.js").Dialect} */
export const dialect = {
  async create(address, shape) {
    return (await post(address, "/game/", { ...shape, private: true })).id;
  },

  async join(address, id, { delta, deflate }, record) {
    const query = `&gameId=${id}${delta ? "&sync=delta" : ""}`;
    const session = new Session(address, { query, deflate });
    session.onEvent = record;
    await waitFor("a canvas's state", () => session.events > 0);
    return session;
  },

  reader(mirror) {
    const slots = new Slots(mirror);
    return (payload, isCompressed, at) => {
      const [event, first, second] = readEvent(payload, isCompressed);
      if (event === "game-state") seeState(mirror, first, at);
      else if (event === "canvas-snapshot" || event === "canvas-patch") slots.see(second, at);
      else return false;
      return true;
    };
  },
};

/** @param {import("./ledger.js").Mirror} mirror @param {any} game @param {number} at */
function seeState(mirror, game, at) {
  for (const row of game.pixels) {
    for (const { x, y, state } of row) mirror.see(y * game.width + x, state.color, state.owner, at);
  }
}

/** Reads snapshots and patches, for boards of up to 256 colours. */
class Slots {
  /** @type {Record<number, {sid: string}>} */
  #owners = {};
  #mirror;

  /** @param {import("./ledger.js").Mirror} mirror */
  constructor(mirror) {
    this.#mirror = mirror;
  }

  /** @param {any} change @param {number} at */
  see({ owners, colorPlane, ownerPlane, pixels = [] }, at) {
    Object.assign(this.#owners, owners);
    if (colorPlane) {
      const [colors, slots] = [readPlane(colorPlane), readPlane(ownerPlane)];
      for (let index = 0; index < colors.length; index++) {
        this.#see(index, colors[index], slots[2 * index] | (slots[2 * index + 1] << 8), at);
      }
    }
    for (let i = 0; i < pixels.length; i += 3)
      this.#see(pixels[i], pixels[i + 1], pixels[i + 2], at);
  }

  /** @param {number} index @param {number} color @param {number} slot @param {number} at */
  #see(index, color, slot, at) {
    this.#mirror.see(index, color, slot === 0 ? null : this.#owners[slot]?.sid, at);
  }
}
