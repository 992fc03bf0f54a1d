import assert from "node:assert/strict";
import { test } from "node:test";
import { legendOf, lettersOf, ranked, textIn } from "../../static/pixelsmash/game/placard.js";
import { colorOf, PAPER } from "../../static/pixelsmash/palettes.js";

test("a text is in the player's language if it can be, and otherwise in English", () => {
  assert.equal(textIn("es", { en: "Go", es: "Ya" }), "Ya");
  assert.equal(textIn("es", { en: "Go" }), "Go");
  assert.equal(textIn("es", "Go"), "Go");
  assert.equal(textIn("es", undefined), "");
});

test("the legend's colours beat the palette's, which fill the gaps", () => {
  const legend = legendOf({ title: "Hunt", legend: [{ color: 2, rgb: "#3fa7d6" }] });
  assert.deepEqual(colorOf("studio", 2, 16, legend), [0x3f, 0xa7, 0xd6]);
  assert.deepEqual(colorOf("studio", 0, 16, legend), PAPER);
});

test("only a label of one character is written on the board", () => {
  const legend = ["3", "Mud", undefined].map((label, color) => ({ color, rgb: "#000000", label }));
  assert.deepEqual([...lettersOf({ title: "Hunt", legend }, "en")], [[0, "3"]]);
});

test("players level on points share a rank", () => {
  const scores = [5, 5, 2].map((points, id) => ({ id, sid: "", name: "", points }));
  const ranks = ranked(scores).map(({ rank }) => rank);
  assert.deepEqual(ranks, [1, 1, 3]);
});
