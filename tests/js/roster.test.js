import assert from "node:assert/strict";
import { test } from "node:test";
import { Roster } from "../../static/pixelsmash/roster.js";

const ADA = { id: 1, name: "Ada" };

test("a person joins with their first socket and leaves with their last", () => {
  const roster = new Roster();
  assert.equal(roster.merge({ a: ADA }).joined.length, 1);
  assert.equal(roster.merge({ b: ADA }).joined.length, 0);
  assert.equal(roster.merge({ a: null }).left.length, 0);
  assert.equal(roster.merge({ b: null }).left.length, 1);
});

test("my pixels are those of my account, whichever socket painted them", () => {
  const roster = new Roster();
  roster.reset({ now: ADA }, "now");
  assert.equal(roster.isMe({ sid: "before", ...ADA }), true);
  assert.equal(roster.isMe({ sid: "other", id: 2, name: "Ada" }), false);
});

test("players with no account are told apart by socket", () => {
  const roster = new Roster();
  const guest = { id: null, name: "Guest" };
  roster.reset({ a: guest, b: guest }, "a");
  assert.equal(roster.people.size, 2);
  assert.equal(roster.isMe({ sid: "b", ...guest }), false);
});

test("a program is not a person, even on a person's account", () => {
  const roster = new Roster();
  roster.reset({ a: ADA, bot: { ...ADA, host: true, program: true } }, "a");
  assert.deepEqual(roster.me.sids, ["a"]);
  assert.equal(roster.personAt("bot"), undefined);
  assert.equal(roster.isProgram("bot"), true);
});

test("in a crowd, a speaker who is not listed has a name and can be answered", () => {
  const roster = new Roster();
  roster.crowd = 500;
  roster.reset({ me: ADA }, "me");
  roster.meet({ old: { id: 2, name: "Bo" } });
  roster.meet({ new: { id: 2, name: "Bo" } });
  assert.equal(roster.personAt("old").name, "Bo");
  assert.deepEqual(roster.socketsOf(2), ["new"]);
  assert.deepEqual([roster.people.size, roster.unlisted], [1, 499]);
  for (let number = 0; number < 200; number++) roster.meet({ [`s${number}`]: ADA });
  assert.equal(roster.personAt("new"), undefined);
});
