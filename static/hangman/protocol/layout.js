/** What messages are declared with: the twins of the server's kinds and parts, by name. */

import { atMost } from "./buffer.js";

/** @import { Reader, Writer } from "./buffer.js" */
/** @typedef {Record<string, any>} Payload */

/**
 * @typedef {object} Kind A kind of value.
 * @property {(writer: Writer, value: any) => void} write
 * @property {(reader: Reader) => any} read
 */

/**
 * @typedef {object} Part A stretch of a packet.
 * @property {(writer: Writer, payload: Payload) => void} write
 * @property {(reader: Reader, payload: Payload) => void} read
 */

/** @type {(size: number) => Kind} */
export const unsigned = (size) => ({
  write: (writer, value) => writer.integer(value, size),
  read: (reader) => reader.integer(size),
});

/**
 * Null is sent as all ones.
 * @type {(size: number) => Kind}
 */
export const nullable = (size) => {
  const allOnes = 256 ** size - 1;
  return {
    write(writer, value) {
      if (value === allOnes) throw new RangeError(`${value} would be read as null.`);
      writer.integer(value ?? allOnes, size);
    },
    read(reader) {
      const value = reader.integer(size);
      return value === allOnes ? null : value;
    },
  };
};

/** @type {(width: number) => Kind} */
export const bits = (width) => ({
  write: (writer, value) => writer.bits(value, width),
  read: (reader) => reader.bits(width),
});

/** @type {(names: string[]) => Kind} */
export const choice = (names) => ({
  write: (writer, value) => writer.integer(names.indexOf(value), 1),
  read: (reader) => names[atMost(reader.integer(1), names.length - 1)],
});

/** @type {() => Kind} */
export const flag = () => ({
  write: (writer, value) => writer.boolean(value),
  read: (reader) => reader.boolean(),
});

/** @type {() => Kind} */
export const text = () => ({
  write: (writer, value) => writer.string(value),
  read: (reader) => reader.string(),
});

/** @type {() => Kind} */
export const char = () => ({
  write: (writer, value) => writer.char(value),
  read: (reader) => reader.char(),
});

/** @type {() => Kind} */
export const chars = () => ({
  write: (writer, value) => writer.string(value.join("")),
  read: (reader) => [...reader.string()],
});

/** @type {(name: string, kind: Kind) => Part} */
export const field = (name, kind) => ({
  write: (writer, payload) => kind.write(writer, payload[name]),
  read(reader, payload) {
    payload[name] = kind.read(reader);
  },
});

/**
 * The length of the `rows` called `name`, which come later.
 * @type {(name: string, kind: Kind) => Part}
 */
export const count = (name, kind) => ({
  write: (writer, payload) => kind.write(writer, payload[name].length),
  read(reader, payload) {
    payload[name] = Array.from({ length: kind.read(reader) }, () => ({}));
  },
});

/**
 * An array of objects. Reading fills in the blank ones that its `count` left.
 * @type {(name: string, fields: Part[]) => Part}
 */
export const rows = (name, fields) => ({
  write(writer, payload) {
    for (const row of payload[name]) for (const each of fields) each.write(writer, row);
  },
  read(reader, payload) {
    for (const row of payload[name]) for (const each of fields) each.read(reader, row);
  },
});
