/** Stepping through a finished round. The game draws each step; this runs the macro `replay_bar`. */

import { lookUp } from "../api.js";
import { element, find, onClick } from "../dom.js";
import { t } from "../i18n.js";
import { showRefusal } from "../toasts.js";
import { ReplaySteps } from "./replay-steps.js";

/**
 * @typedef {import("./replay-steps.js").Step} Step
 * @typedef {{round: number, rounds: number[], count: number, steps: any[]}} Page
 */

// The next page is fetched once the step on show is this near to it.
const STEPS_AHEAD = 50;

export class Replay {
  /** Whether the address asks for the replay, until the game's first state. */
  isAwaited = false;
  /** @type {number | null} The round that it opens at, if not the last. */
  round = null;
  /** @type {{round: number, count: number, steps: ReplaySteps, isLoading: boolean} | null} */
  #open = null;
  /** @type {{round?: string}} What the address asks for. */
  #awaited = {};
  #slider = find("#replay-step", HTMLInputElement);
  #rounds = find("#replay-round", HTMLSelectElement);
  #requests = 0;
  #room;
  #onChange;

  /**
   * @param {{id: string}} room
   * @param {() => void} onChange Called on opening, on each step and on closing.
   */
  constructor(room, onChange) {
    this.#room = room;
    this.#onChange = onChange;
    this.#slider.addEventListener("input", () => this.#move(0));
    this.#rounds.addEventListener("change", () => this.open({ round: this.#rounds.value }));
    onClick("#replay-back", () => this.#move(-1));
    onClick("#replay-forward", () => this.#move(1));
    onClick("#replay-close", () => this.close());
    onClick("[data-replays]", () => this.open());
  }

  /** The steps up to the one on show, or none while closed. */
  get stepsSoFar() {
    return this.#open?.steps.all.slice(0, this.#slider.valueAsNumber + 1) ?? [];
  }

  /** Call it on entering a room. */
  readAddress() {
    const query = new URLSearchParams(location.search);
    const round = query.get("round");
    this.isAwaited = query.has("replay");
    this.#awaited = round ? { round } : {};
  }

  /** @param {boolean} hasReplay Whether a round has ended. */
  openIfAwaited(hasReplay) {
    if (hasReplay && this.isAwaited) this.open(this.#awaited);
    this.isAwaited = false;
  }

  /** @param {{round?: string}} [query] */
  async open(query = {}) {
    const request = ++this.#requests;
    const wanted = this.round ? { round: String(this.round), ...query } : query;
    const page = await this.#fetch(wanted).catch(showRefusal);
    if (!page || request !== this.#requests) return;
    const steps = new ReplaySteps();
    for (const step of page.steps) steps.add(step);
    this.#open = { round: page.round, count: page.count, steps, isLoading: false };
    this.#offerRounds(page);
    this.#slider.max = String(page.count - 1);
    this.#slider.value = "0";
    this.#move(0);
    if (!query.round) this.#slider.focus();
  }

  close() {
    this.#requests += 1;
    if (!this.#open) return;
    this.#open = null;
    this.#onChange();
  }

  /** @param {{round: number, rounds: number[]}} replay */
  #offerRounds({ round, rounds }) {
    const options = rounds.map((number) =>
      element("option", { value: String(number) }, t("Round {number}", { number })),
    );
    this.#rounds.replaceChildren(...options);
    this.#rounds.value = String(round);
    this.#rounds.hidden = rounds.length < 2;
  }

  /** @type {(query: Record<string, string>) => Promise<Page>} */
  #fetch(query) {
    return lookUp(`/api/rooms/${this.#room.id}/replay/changes`, query);
  }

  /** @param {number} by The slider keeps itself within range. */
  #move(by) {
    this.#slider.valueAsNumber += by;
    this.#show();
    this.#loadAhead();
  }

  /** Until the step at the slider has come, the latest that has is on show. */
  #show() {
    const place = { number: this.stepsSoFar.length, count: this.#open?.count ?? 0 };
    const line = find("#replay-place", HTMLElement);
    line.textContent = t("Step {number} of {count}", place);
    this.#slider.setAttribute("aria-valuetext", line.textContent);
    this.#onChange();
  }

  async #loadAhead() {
    const open = this.#open;
    if (!open || open.isLoading) return;
    const { all } = open.steps;
    const wanted = () => Math.min(this.#slider.valueAsNumber + STEPS_AHEAD, open.count);
    open.isLoading = true;
    while (all.length < wanted()) {
      const query = { round: String(open.round), start: String(all.length) };
      const page = await this.#fetch(query).catch(showRefusal);
      if (open !== this.#open) return;
      if (!page?.steps.length) {
        this.#slider.valueAsNumber = this.stepsSoFar.length - 1; // the next move tries again
        break;
      }
      const wasWaiting = this.#slider.valueAsNumber >= all.length;
      for (const step of page.steps) open.steps.add(step);
      if (wasWaiting) this.#show();
    }
    open.isLoading = false;
  }
}
