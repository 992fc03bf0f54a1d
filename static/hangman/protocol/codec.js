/** A message's name and payload, to and from a packet. */

import { Reader, Writer } from "./buffer.js";
import { MESSAGES } from "./messages.js";

/** @import { Payload } from "./layout.js" */

const BY_ID = new Map(MESSAGES.map((message) => [message.id, message]));
const BY_NAME = new Map(MESSAGES.map((message) => [message.name, message]));

/**
 * @param {string} name
 * @param {Payload} [payload]
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function encode(name, payload = {}) {
  const message = BY_NAME.get(name);
  if (!message) throw new RangeError(`No message is called ${name}.`);
  const writer = new Writer();
  writer.integer(message.id, 1);
  for (const part of message.parts) part.write(writer, payload);
  return writer.bytes();
}

/**
 * Throws if the packet is cut short, or is malformed in any other way.
 * @param {Uint8Array} bytes
 * @returns {{name: string, payload: Payload} | null} Null for an unknown id, which is to be skipped.
 */
export function decode(bytes) {
  const reader = new Reader(bytes);
  const message = BY_ID.get(reader.integer(1));
  if (!message) return null;
  const payload = {};
  for (const part of message.parts) part.read(reader, payload);
  reader.finish();
  return { name: message.name, payload };
}
