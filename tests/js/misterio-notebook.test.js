import assert from "node:assert/strict";
import { test } from "node:test";
import { ENVELOPE, Notebook } from "../../static/misterio/state/notebook.js";

const THEORY = { kind: "suspicion", monster: "Ghost", victim: "Maid", room: "Cellar" };

function notebookOf({ hand = [], answers = [], ...you }) {
  return new Notebook({
    players: [{ number: 0 }, { number: 1 }, { number: 2 }],
    you: { number: 0, hand: hand.map((name) => ({ name })), marks: [], ...you },
    log: answers.map((answer) => ({ ...THEORY, passed: [], shown_by: null, ...answer })),
  });
}

/** The three seats, then the envelope. */
function row(notebook, card) {
  const signs = { true: "Y", false: "n", undefined: "." };
  return [0, 1, 2, ENVELOPE].map((column) => signs[notebook.holds(card, column)]).join("");
}

test("a card in the hand is nowhere else, and the Witch is no clue", () => {
  const notebook = notebookOf({ hand: ["Ghost", "Salem Witch"] });
  assert.deepEqual([row(notebook, "Ghost"), row(notebook, "Maid")], ["Ynnn", "n..."]);
});

test("a pass rules out three cards, and a shown card is placed", () => {
  const notebook = notebookOf({ answers: [{ passed: [1], shown_by: 2, card: "Maid" }] });
  assert.deepEqual([row(notebook, "Ghost"), row(notebook, "Maid")], ["nn..", "nnYn"]);
});

test("a card shown to someone else is only a hint", () => {
  const notebook = notebookOf({ answers: [{ shown_by: 2, card: null }] });
  assert.equal(row(notebook, "Maid"), "n...");
  const hinted = [1, 2, ENVELOPE].map((column) => notebook.mayHaveShown("Maid", column));
  assert.deepEqual(hinted, [false, true, false]);
});

test("the envelope has the Witch's card, one that nobody holds, or the last of a suit", () => {
  const witch = notebookOf({ witch_card: { name: "Mummy" } });
  assert.deepEqual([row(witch, "Mummy"), row(witch, "Ghost")], ["nnnY", "n..n"]);
  assert.equal(row(notebookOf({ answers: [{ passed: [1, 2] }] }), "Cellar"), "nnnY");
  const hand = ["Count", "Countess", "Housekeeper", "Butler", "Maid"];
  assert.equal(row(notebookOf({ hand }), "Gardener"), "nnnY");
});

test("a player's own mark is kept, and proves nothing", () => {
  const notebook = notebookOf({ marks: [{ card: "Ghost", column: ENVELOPE, mark: "yes" }] });
  assert.deepEqual([notebook.markAt("Ghost", ENVELOPE), row(notebook, "Ghost")], ["yes", "n..."]);
});
