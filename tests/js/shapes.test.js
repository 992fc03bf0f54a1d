import assert from "node:assert/strict";
import { test } from "node:test";
import { disc, lineTo } from "../../static/pixelsmash/cells.js";
import { framesOf, STAMPS } from "../../static/pixelsmash/stamps.js";
import { wander, wormAlong } from "../../static/pixelsmash/worms.js";

const ORIGIN = { x: 0, y: 0 };

test("a line in any direction ends on its target and has no gaps", () => {
  for (const target of disc(ORIGIN, 21)) {
    let last = ORIGIN;
    for (const cell of lineTo(ORIGIN, target)) {
      assert.equal(Math.max(Math.abs(cell.x - last.x), Math.abs(cell.y - last.y)), 1);
      last = cell;
    }
    assert.deepEqual(last, target);
  }
});

test("every stamp stays within its square and within the canvas's colours", () => {
  for (const name of Object.keys(STAMPS)) {
    for (const colors of [2, 3, 65536]) {
      for (const { x, y, color } of framesOf(name, ORIGIN, colors - 1, colors).flat()) {
        assert.ok(Math.abs(x) <= 3 && Math.abs(y) <= 3, name);
        assert.ok(Number.isInteger(color) && color >= 0 && color < colors, name);
      }
    }
  }
});

test("a worm adds nothing where it crosses its own trail", () => {
  const path = [4, 5, 4].map((x) => ({ x, y: 1 }));
  assert.deepEqual(wormAlong(path, 7), {
    x: 4,
    y: 1,
    payload: [
      { x: 0, y: 0, color: 7 },
      { x: 1, y: 0, color: 7 },
      { x: -1, y: 0, color: 0 },
    ],
  });
});

test("a worm is cut to the most steps that the server takes", () => {
  assert.equal(wormAlong(lineTo(ORIGIN, { x: 1500, y: 0 }), 1).payload.length, 1000);
});

test("a wandering worm never doubles straight back", () => {
  const path = wander(ORIGIN, Math.random);
  for (let step = 2; step < path.length; step++) assert.notDeepEqual(path[step], path[step - 2]);
});
