/** As little of a WebSocket client as the loads need: one read buffer for all, and no streams. */

import { randomBytes } from "node:crypto";
import { connect } from "node:net";
import { constants, inflateRawSync } from "node:zlib";
import { keepPace } from "./pace.js";

const [TEXT, BINARY, CLOSE, PING, PONG] = [1, 2, 8, 9, 10];
const [FINAL, COMPRESSED, MASKED] = [0x80, 0x40, 0x80];
const LONGEST_SHORT = 125;
const BROWSERS_OFFER = "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits";
const READ_BUFFER = Buffer.allocUnsafe(256 * 1024);
const MASK = randomBytes(4).map((byte) => byte | 1);

/** @typedef {{host: string, port: number}} Address */

/** The first thing that went wrong on any connection. */
export const trouble = { message: "" };

/** @param {string} message */
export function complain(message) {
  trouble.message ||= message;
}

/** @param {Buffer} payload @param {boolean} isCompressed */
export function unpack(payload, isCompressed) {
  return isCompressed ? inflateRawSync(payload, { finishFlush: constants.Z_SYNC_FLUSH }) : payload;
}

export class Line {
  bytes = 0;
  /** While set, a message over 125 bytes is passed over, and `onSkipped` hears of its end. */
  skims = false;
  /** The payload is good only during the call. @type {(payload: Buffer, compressed: boolean) => void} */
  onMessage = () => {};
  onSkipped = () => {};

  #socket;
  #isOpen = false;
  #mayClose = false;
  /** The start of a header that a read cut short. @type {Buffer | null} */
  #stub = null;
  /** The frame being read: its first byte, how much is to come, and what has come if it is kept. */
  #head = 0;
  #missing = 0;
  /** @type {Buffer | null} */
  #kept = null;

  /** @param {Address} address @param {string} path @param {boolean} offersDeflate */
  constructor({ host, port }, path, offersDeflate) {
    /** @param {number} length */
    const callback = (length) => {
      this.#read(length);
      keepPace();
      return true;
    };
    this.#socket = connect({
      host,
      port,
      noDelay: true,
      onread: { buffer: READ_BUFFER, callback },
    });
    this.#socket.on("error", (error) => this.#lost(error.message));
    this.#socket.on("close", () => this.#lost("the server closed it"));
    const request = [
      `GET ${path} HTTP/1.1`,
      `Host: ${host}:${port}`,
      "Connection: Upgrade",
      "Upgrade: websocket",
      "Sec-WebSocket-Version: 13",
      `Sec-WebSocket-Key: ${randomBytes(16).toString("base64")}`,
      ...(offersDeflate ? [BROWSERS_OFFER] : []),
    ];
    this.#socket.write(`${request.join("\r\n")}\r\n\r\n`);
  }

  /** @param {string | Buffer} message */
  send(message) {
    if (typeof message === "string") this.#sendFrame(TEXT, Buffer.from(message));
    else this.#sendFrame(BINARY, message);
  }

  /** Read no more. The server may then drop the connection. */
  stall() {
    this.#mayClose = true;
    this.#socket.pause();
  }

  close() {
    this.#mayClose = true;
    this.#socket.destroy();
  }

  /** @param {string} reason */
  #lost(reason) {
    if (!this.#mayClose) complain(`A connection was lost: ${reason}.`);
  }

  /** @param {number} opcode @param {Buffer} payload */
  #sendFrame(opcode, payload) {
    const { length } = payload;
    const extra = length <= LONGEST_SHORT ? 0 : length < 65536 ? 2 : 8;
    const frame = Buffer.allocUnsafe(6 + extra + length);
    frame[0] = FINAL | opcode;
    frame[1] = MASKED | (extra === 0 ? length : extra === 2 ? 126 : 127);
    if (extra === 2) frame.writeUInt16BE(length, 2);
    if (extra === 8) frame.writeBigUInt64BE(BigInt(length), 2);
    frame.set(MASK, 2 + extra);
    for (let i = 0; i < length; i++) frame[6 + extra + i] = payload[i] ^ MASK[i & 3];
    this.#socket.write(frame);
  }

  /** @param {number} length */
  #read(length) {
    this.bytes += length;
    const data = this.#stub
      ? Buffer.concat([this.#stub, READ_BUFFER.subarray(0, length)])
      : READ_BUFFER;
    const end = this.#stub ? data.length : length;
    this.#stub = null;
    let at = 0;
    while (at < end) {
      let next;
      if (!this.#isOpen) next = this.#readHandshake(data.subarray(0, end));
      else if (this.#missing > 0) next = this.#readPayload(data, at, end);
      else next = this.#readHeader(data, at, end);
      if (next === at) {
        this.#stub = Buffer.from(data.subarray(at, end));
        return;
      }
      at = next;
    }
  }

  /** @param {Buffer} data */
  #readHandshake(data) {
    const end = data.indexOf("\r\n\r\n");
    if (end < 0) return 0;
    const answer = data.toString("latin1", 0, end);
    if (!answer.startsWith("HTTP/1.1 101")) complain(`No WebSocket: ${answer.split("\r")[0]}.`);
    if (answer.includes("permessage-deflate") && !answer.includes("server_no_context_takeover")) {
      complain("The server compresses with context takeover, which the generator cannot read.");
    }
    this.#isOpen = true;
    return end + 4;
  }

  /** @param {Buffer} data @param {number} at @param {number} end */
  #readHeader(data, at, end) {
    if (end - at < 2) return at;
    const size = data[at + 1];
    const start = at + (size <= LONGEST_SHORT ? 2 : size === 126 ? 4 : 10);
    if (start > end) return at;
    let length = size;
    if (size > LONGEST_SHORT) {
      length = size === 126 ? data.readUInt16BE(at + 2) : data.readUInt32BE(at + 6);
    }
    this.#head = data[at];
    const isWanted = !this.skims || length <= LONGEST_SHORT;
    if (isWanted && start + length <= end) {
      this.#deliver(data.subarray(start, start + length));
      return start + length;
    }
    this.#missing = length;
    this.#kept = isWanted ? Buffer.allocUnsafe(length) : null;
    return start;
  }

  /** @param {Buffer} data @param {number} at @param {number} end */
  #readPayload(data, at, end) {
    const next = Math.min(end, at + this.#missing);
    const kept = this.#kept;
    if (kept) data.copy(kept, kept.length - this.#missing, at, next);
    this.#missing -= next - at;
    if (this.#missing === 0) {
      this.#kept = null;
      if (kept) this.#deliver(kept);
      else this.onSkipped();
    }
    return next;
  }

  /** @param {Buffer} payload */
  #deliver(payload) {
    const opcode = this.#head & 0x0f;
    if (!(this.#head & FINAL)) complain("The generator cannot read fragmented messages.");
    else if (opcode === PING) this.#sendFrame(PONG, payload);
    else if (opcode === CLOSE) this.#lost(`the server closed it (${payload.subarray(2)})`);
    else if (opcode !== PONG) this.onMessage(payload, (this.#head & COMPRESSED) !== 0);
  }
}
