/** What a player knows of where each card is, from all that they have seen, and their own marks. */

import { CLUE_CARDS, cardsOf, SUITS } from "./deck.js";

/**
 * @typedef {number | null} Column A seat's number, or ENVELOPE.
 * @typedef {Pick<import("./match.js").View, "players" | "log" | "you" | "envelope" | "hands">} Seen
 */

export const ENVELOPE = null;

export class Notebook {
  /** @type {Map<string, Map<Column, boolean>>} Whether a column holds a card, where that is known. */
  #facts = new Map(CLUE_CARDS.map((card) => [card, new Map()]));
  #seats;
  #suspicions;
  #marks;

  /** @param {Seen} seen */
  constructor(seen) {
    this.#seats = seen.players.map(({ number }) => number);
    this.#suspicions = seen.log.filter((entry) => entry.kind === "suspicion");
    this.#marks = seen.you?.marks ?? [];
    this.#noteCards(seen);
    this.#noteAnswers();
    for (const suit of Object.values(SUITS)) this.#eliminate(suit);
  }

  /**
   * @param {string} card
   * @param {Column} column
   * @returns {boolean | undefined} Undefined while it is not known.
   */
  holds(card, column) {
    return this.#facts.get(card)?.get(column);
  }

  /**
   * @param {string} card
   * @returns {Column | undefined}
   */
  holderOf(card) {
    return [...this.#seats, ENVELOPE].find((column) => this.holds(card, column));
  }

  /**
   * Whether a player answered a suspicion that named this card, with one that we did not see.
   * @param {string} card
   * @param {Column} column
   */
  mayHaveShown(card, column) {
    if (column === ENVELOPE) return false;
    return this.#suspicions.some(
      (entry) => entry.shown_by === column && !entry.card && cardsOf(entry).includes(card),
    );
  }

  /**
   * @param {string} card
   * @param {Column} column
   */
  markAt(card, column) {
    return this.#marks.find((mark) => mark.card === card && mark.column === column)?.mark ?? null;
  }

  /** @param {Seen} seen */
  #noteCards({ you, envelope, hands }) {
    if (you) {
      for (const card of CLUE_CARDS) this.#ruleOut(card, you.number);
      for (const { name } of you.hand) this.#place(name, you.number);
      if (you.witch_card) this.#place(you.witch_card.name, ENVELOPE);
    }
    for (const { name } of envelope ?? []) this.#place(name, ENVELOPE);
    for (const [seat, hand] of Object.entries(hands ?? {})) {
      for (const { name } of hand) this.#place(name, Number(seat));
    }
  }

  #noteAnswers() {
    for (const suspicion of this.#suspicions) {
      const { passed, shown_by, card } = suspicion;
      for (const seat of passed) for (const named of cardsOf(suspicion)) this.#ruleOut(named, seat);
      if (card) this.#place(card, shown_by);
    }
  }

  /**
   * The envelope has one card of a suit: the one that nobody holds, or the last one left.
   * Cleverer deductions are the game, and are left to the player.
   * @param {string[]} suit
   */
  #eliminate(suit) {
    const open = suit.filter((card) => this.holds(card, ENVELOPE) !== false);
    const unheld = open.find((card) =>
      this.#seats.every((seat) => this.holds(card, seat) === false),
    );
    const culprit = open.length === 1 ? open[0] : unheld;
    if (!culprit) return;
    for (const card of suit) this.#ruleOut(card, ENVELOPE);
    this.#place(culprit, ENVELOPE);
  }

  /**
   * @param {string} card
   * @param {Column} holder
   */
  #place(card, holder) {
    for (const column of [...this.#seats, ENVELOPE]) {
      this.#facts.get(card)?.set(column, column === holder);
    }
  }

  /**
   * @param {string} card
   * @param {Column} column
   */
  #ruleOut(card, column) {
    this.#facts.get(card)?.set(column, false);
  }
}
