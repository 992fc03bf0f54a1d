import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decode, encode } from "../../static/hangman/protocol/codec.js";

const { valid, malformed } = JSON.parse(
  readFileSync(new URL("../hangman/protocol/vectors.json", import.meta.url), "utf-8"),
);
const fromHex = (hex) => Uint8Array.from(Buffer.from(hex.replaceAll(" ", ""), "hex"));

test("a message and its bytes give each other", () => {
  for (const { name, payload, jsonOnly, bytes } of valid) {
    assert.deepEqual(encode(name, { ...payload, ...jsonOnly }), fromHex(bytes));
    assert.deepEqual(decode(fromHex(bytes)), { name, payload });
  }
});

test("a packet cut anywhere or lengthened is an error", () => {
  for (const { bytes } of valid) {
    const packet = fromHex(bytes);
    for (let length = 0; length < packet.length; length++) {
      assert.throws(() => decode(packet.subarray(0, length)), /cut short/);
    }
    assert.throws(() => decode(Uint8Array.of(...packet, 0)), /after its last field/);
  }
});

test("what the server finds malformed is an error here too", () => {
  for (const { fault, bytes } of malformed) {
    assert.throws(() => decode(fromHex(bytes)), Error, fault);
  }
});

test("an unknown id is skipped", () => {
  assert.equal(decode(fromHex("ff 01 02")), null);
});

test("a packet may be a view into a larger buffer", () => {
  const packet = fromHex("ff ff 24 41 00 ff").subarray(2, 5);
  assert.deepEqual(decode(packet), { name: "word", payload: { word: "A" } });
});

test("a value that would be read as another is not written", () => {
  for (const [name, payload] of [
    ["remove-bot", { id: 256 }],
    ["remove-bot", { id: 1.5 }],
    ["remove-bot", {}],
    ["time-left", { milliseconds: 0xffffffff }],
    ["set-word", { word: "A\0B" }],
    ["make-guess", { character: "AB" }],
    ["game-complete", { winnerTeam: "NOBODY", guesses: 0 }],
    ["synchronise", { hangmanState: 8 }],
    ["no-such-message", {}],
  ]) {
    assert.throws(() => encode(name, payload), RangeError, name);
  }
});
