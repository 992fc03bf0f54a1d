import assert from "node:assert/strict";
import { test } from "node:test";
import { Viewport } from "../../static/pixelsmash/viewport.js";

function fitted() {
  const viewport = new Viewport({ width: 100, height: 50 });
  viewport.resize({ width: 828, height: 600 });
  return viewport;
}

test("zooming keeps the cell under the pointer", () => {
  const viewport = fitted();
  const pointer = { x: 203, y: 333 };
  const cell = viewport.cellAt(pointer);
  viewport.zoomBy(3.7, pointer);
  assert.deepEqual(viewport.cellAt(pointer), cell);
});

test("the board cannot be dragged out of sight", () => {
  const viewport = fitted();
  viewport.panBy(-1e6, 1e6);
  assert.deepEqual(viewport.cellAt({ x: 0, y: 599 }), { x: 94, y: 5 });
});

test("a resize refits the board only until the player has zoomed", () => {
  const viewport = fitted();
  viewport.resize({ width: 428, height: 600 });
  assert.equal(viewport.scale, 4);
  viewport.zoomBy(2);
  viewport.resize({ width: 2000, height: 2000 });
  assert.equal(viewport.scale, 8);
});

test("revealing a cell pans just far enough", () => {
  const viewport = fitted();
  viewport.zoomBy(4);
  viewport.reveal({ x: 0, y: 0 });
  assert.deepEqual(viewport.origin, { x: 0, y: 0 });
});
