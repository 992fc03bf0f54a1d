import assert from "node:assert/strict";
import { test } from "node:test";
import { Ledger, Mirror } from "../../benchmarks/speed/generator/ledger.js";
import { percentile } from "../../benchmarks/speed/generator/pace.js";
import { spread } from "../../benchmarks/speed/generator/scenario.js";

const SHAPE = { width: 3, height: 2, colors: 16 };

/** Ann's writes, sent at 0, 1, 2... ms, and a viewer that has seen none of them. */
function paint(count) {
  const ledger = new Ledger(SHAPE, 1);
  const writes = Array.from({ length: count }, (_, sentAt) => {
    const { x, y, state } = ledger.next("ann", sentAt);
    return { index: y * SHAPE.width + x, color: state.color };
  });
  return { writes, mirror: new Mirror(ledger) };
}

function show(mirror, writes, owner = "ann") {
  for (const { index, color } of writes) mirror.see(index, color, owner, 100);
}

test("a viewer that saw every write has the right board", () => {
  const { writes, mirror } = paint(20);
  show(mirror, writes);
  assert.equal(mirror.fault(), null);
  assert.equal(mirror.seen, 20);
});

test("a viewer that missed a write has the wrong board", () => {
  const { writes, mirror } = paint(20);
  show(mirror, writes.slice(0, -1));
  assert.match(mirror.fault(), /has colour/);
});

test("a pixel that nobody painted makes the board wrong", () => {
  const { writes, mirror } = paint(1);
  const index = (writes[0].index + 1) % 6;
  show(mirror, [...writes, { index, color: 9 }]);
  assert.equal(mirror.fault(), `pixel ${index} has colour 9, not 0`);
});

test("the right colour with the wrong owner makes the board wrong", () => {
  const { writes, mirror } = paint(1);
  show(mirror, writes, "bob");
  assert.equal(mirror.fault(), `pixel ${writes[0].index} belongs to bob, not ann`);
});

test("a write that was painted over is timed until the one that covered it is seen", () => {
  const { writes, mirror } = paint(7);
  show(mirror, [writes[6], writes[6]]);
  assert.deepEqual(mirror.sightings, [
    { sentAt: 0, seenAt: 100 },
    { sentAt: 6, seenAt: 100 },
  ]);
});

test("percentiles are by nearest rank, in numerical order", () => {
  const values = Array.from({ length: 200 }, (_, place) => 200 - place);
  assert.deepEqual([percentile(values, 0.5), percentile(values, 0.99)], [100, 198]);
});

test("witnesses run from the first connection to the last", () => {
  assert.deepEqual(spread(4, 1000), [0, 333, 666, 999]);
});
