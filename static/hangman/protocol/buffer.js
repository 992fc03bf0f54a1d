/**
 * Numbers and text as bytes: little-endian, UTF-8, and bit fields from the high bit down.
 * A run of bit fields fills whole bytes, so everything else starts on a byte of its own.
 */

const END = 0;
const encoder = new TextEncoder();
// Left to itself, a decoder drops a leading byte order mark and papers over bad bytes.
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Builds a packet. */
export class Writer {
  /** @type {number[]} */
  #data = [];
  #spareBits = 0;

  /** Everything written so far. */
  bytes() {
    return Uint8Array.from(this.#data);
  }

  /**
   * @param {number} value
   * @param {number} size In bytes.
   */
  integer(value, size) {
    checkFits(value, 8 * size);
    for (let place = 0; place < size; place++) this.#data.push((value >>> (8 * place)) & 0xff);
  }

  /**
   * @param {number} value
   * @param {number} width In bits, of a byte shared with its neighbours.
   */
  bits(value, width) {
    checkFits(value, width);
    if (!this.#spareBits) {
      this.#data.push(0);
      this.#spareBits = 8;
    }
    this.#spareBits -= width;
    this.#data[this.#data.length - 1] |= value << this.#spareBits;
  }

  /** @param {boolean} value */
  boolean(value) {
    this.integer(Number(value), 1);
  }

  /** @param {string} value */
  char(value) {
    if ([...value].length !== 1) throw new RangeError("A char is one code point.");
    this.#text(value);
  }

  /** @param {string} value */
  string(value) {
    if (value.includes("\0")) throw new RangeError("A string cannot hold a zero byte.");
    this.#text(value);
    this.#data.push(END);
  }

  /** @param {string} value */
  #text(value) {
    for (const byte of encoder.encode(value)) this.#data.push(byte);
  }
}

/** Takes a packet apart, in the order in which a `Writer` built it. */
export class Reader {
  #data;
  #position = 0;
  #spareBits = 0;

  /** @param {Uint8Array} data */
  constructor(data) {
    this.#data = data;
  }

  /** @param {number} size In bytes. */
  integer(size) {
    return this.#take(size).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  /** @param {number} width In bits. */
  bits(width) {
    if (!this.#spareBits) {
      this.#take(1);
      this.#spareBits = 8;
    }
    this.#spareBits -= width;
    return (this.#data[this.#position - 1] >> this.#spareBits) & ((1 << width) - 1);
  }

  boolean() {
    return atMost(this.integer(1), 1) === 1;
  }

  char() {
    const first = this.#data[this.#position];
    const continuations = [0b1100_0000, 0b1110_0000, 0b1111_0000].filter((lead) => first >= lead);
    return decoder.decode(this.#take(1 + continuations.length));
  }

  string() {
    const end = this.#data.indexOf(END, this.#position);
    if (end < 0) throw new RangeError("This packet is cut short: its text has no end.");
    return decoder.decode(this.#take(end + 1 - this.#position).subarray(0, -1));
  }

  /** Throws if the packet goes on. */
  finish() {
    if (this.#position < this.#data.length) {
      throw new RangeError("This packet has bytes after its last field.");
    }
  }

  /** @param {number} size */
  #take(size) {
    const start = this.#position;
    this.#position += size;
    if (this.#position > this.#data.length) throw new RangeError("This packet is cut short.");
    return this.#data.subarray(start, this.#position);
  }
}

/**
 * `value` as it was read, unless its field cannot mean that much.
 * @param {number} value
 * @param {number} most
 */
export function atMost(value, most) {
  if (value > most) throw new RangeError(`This packet has ${value} where ${most} is the most.`);
  return value;
}

/**
 * @param {number} value
 * @param {number} width
 */
function checkFits(value, width) {
  if (!Number.isInteger(value) || value < 0 || value >= 2 ** width) {
    throw new RangeError(`${value} does not fit in ${width} bits.`);
  }
}
