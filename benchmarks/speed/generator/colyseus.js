/** The Colyseus peer's protocol over a `Line`. State is read by Colyseus's own decoder. */

import { getMessageBytes, Protocol, ResponseStatus } from "@colyseus/core";
import { decode, encode, Reflection } from "@colyseus/schema";
import { post, waitFor } from "./scenario.js";
import { complain, Line, unpack } from "./websocket.js";

class Seat {
  events = 0;
  unanswered = 0;
  #asked = 0;
  #record;

  /**
   * @param {import("./websocket.js").Address} address
   * @param {{processId: string, roomId: string, sessionId: string}} reservation
   * @param {boolean} deflate
   * @param {Line["onMessage"] | null} record
   */
  constructor(address, { processId, roomId, sessionId }, deflate, record) {
    this.sid = sessionId;
    this.#record = record;
    this.line = new Line(address, `/${processId}/${roomId}?sessionId=${sessionId}`, deflate);
    this.line.onSkipped = () => this.events++;
    this.line.onMessage = (payload, isCompressed) => this.#hear(unpack(payload, isCompressed));
  }

  /** A request is a message with its id after the first byte. @param {string} event @param {object} data */
  emit(event, data) {
    this.unanswered++;
    const message = getMessageBytes.raw(Protocol.ROOM_REQUEST, event, data);
    const head = Buffer.alloc(10, Protocol.ROOM_REQUEST);
    const cursor = { offset: 1 };
    encode.number(head, this.#asked++, cursor);
    this.line.send(Buffer.concat([head.subarray(0, cursor.offset), message.subarray(1)]));
  }

  /** @param {Buffer} message */
  #hear(message) {
    if (message[0] === Protocol.ROOM_RESPONSE) {
      this.unanswered--;
      const cursor = { offset: 1 };
      decode.number(message, cursor);
      const isOk = message[cursor.offset] === ResponseStatus.OK && message.includes("applied");
      if (!isOk) complain(`The server refused: ${message}`);
    } else if (message[0] === Protocol.ERROR) {
      complain(`The server ended a session: ${message}`);
    } else {
      this.#record?.(message, false);
      if (message[0] === Protocol.JOIN_ROOM) this.#confirm();
      else this.events++;
    }
  }

  #confirm() {
    this.line.skims = !this.#record;
    this.line.send(Buffer.of(Protocol.JOIN_ROOM));
  }
}

/** @type {import("./canvas.js").Dialect} */
export const dialect = {
  async create(address, shape) {
    return (await post(address, "/matchmake/create/canvas", shape)).roomId;
  },

  async join(address, id, { deflate }, record) {
    const reservation = await post(address, `/matchmake/joinById/${id}`, {});
    const seat = new Seat(address, reservation, deflate, record);
    await waitFor("a room's state", () => seat.events > 0);
    return seat;
  },

  reader(mirror) {
    /** @type {import("@colyseus/schema").Decoder<any>} */
    let decoder;
    /** @type {import("@colyseus/schema").DataChange<any, any>[]} */
    let changes = [];
    return (message, _isCompressed, at) => {
      if (message[0] === Protocol.JOIN_ROOM) {
        decoder = Reflection.decode(reflectionIn(message));
        decoder.triggerChanges = (all) => {
          changes = all;
        };
        return false;
      }
      decoder.decode(message, { offset: 1 });
      const { owners, pixels } = decoder.state;
      for (const { ref, dynamicIndex, value } of changes) {
        if (ref !== pixels) continue;
        mirror.see(Number(dynamicIndex), value & 0xffff, owners.get(String(value >>> 16)), at);
      }
      return true;
    };
  },
};

/** It follows two short strings and its own length. @param {Buffer} greeting */
function reflectionIn(greeting) {
  const cursor = { offset: 1 };
  cursor.offset += 1 + greeting[cursor.offset];
  cursor.offset += 1 + greeting[cursor.offset];
  const length = decode.number(greeting, cursor);
  return greeting.subarray(cursor.offset, cursor.offset + length);
}
