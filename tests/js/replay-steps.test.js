import assert from "node:assert/strict";
import { test } from "node:test";
import { afterChanges, ReplaySteps } from "../../static/playhall/turns/replay-steps.js";

test("each kind of change applies, in order", () => {
  const changed = afterChanges({ log: [1, 2, 3], story: "Once", gone: 0 }, [
    ["splice", ["log"], 0, 1, []],
    ["splice", ["log"], 1, 0, [{ n: 7 }]],
    ["set", ["log", 1, "n"], 8],
    ["append", ["story"], " more"],
    ["delete", ["gone"]],
  ]);
  assert.deepEqual(changed, { log: [2, { n: 8 }, 3], story: "Once more" });
  assert.deepEqual(afterChanges(changed, [["set", [], { a: 1 }]]), { a: 1 });
});

test("a key that a player typed reaches no prototype", () => {
  const changed = afterChanges({}, [
    ["set", ["__proto__"], { points: 1 }],
    ["set", ["__proto__", "points"], 2],
  ]);
  assert.equal(JSON.stringify(changed), '{"__proto__":{"points":2}}');
  assert.throws(() => afterChanges({}, [["set", ["__proto__", "points"], 2]]));
});

test("every step keeps its own view, whatever a game does to one", () => {
  const steps = new ReplaySteps();
  const first = { at: 0, phase: "playing", seats: [], view: { log: [] } };
  steps.add({ events: [], changes: [["set", [], first]] });
  for (let n = 0; n < 200; n++) {
    steps.add({ events: [], changes: [["splice", ["view", "log"], n, 0, [n]]] });
    steps.all[n + 1].view.log.reverse();
  }
  for (const [n, step] of steps.all.entries()) {
    assert.deepEqual(step.view.log, [...Array(n).keys()]);
  }
});
