/** A pasted or uploaded list. The server reads it, and the form shows what it made of it. */

import { Refusal, request } from "../../playhall/api.js";
import { element, find, onClick } from "../../playhall/dom.js";
import { t } from "../../playhall/i18n.js";

/** @typedef {{words: string[], skipped: {text: string, reason: string}[]}} WordList */

const TYPING_PAUSE_MS = 400;

export class OwnWords {
  #text = find("#pasted-words", HTMLTextAreaElement);
  #picker = find("#words-file", HTMLInputElement);
  /** @type {Promise<WordList | Refusal | null>} */
  #reading = Promise.resolve(null);
  /** Not 0 while there is typing that has not been read. */
  #pause = 0;

  constructor() {
    this.#text.addEventListener("input", () => {
      clearTimeout(this.#pause);
      this.#pause = setTimeout(() => this.#readText(), TYPING_PAUSE_MS);
    });
    this.#picker.addEventListener("change", () => {
      const file = this.#picker.files?.[0];
      if (!file) return;
      this.#text.value = "";
      this.#read(file);
      // Choosing the same file again, once it is mended, must count as a change.
      this.#picker.value = "";
    });
    onClick("#forget-words", () => {
      this.#text.value = "";
      this.#text.focus();
      this.#read(null);
    });
  }

  /** The list, or undefined for the built-in words. Rejects if the list could not be read. */
  async words() {
    if (this.#pause) this.#readText();
    const list = await this.#reading;
    if (!(list instanceof Refusal)) return list?.words;
    find("#own-words", HTMLDetailsElement).open = true;
    throw new Refusal({
      code: list.code,
      message: list.message,
      errors: { words: [list.message] },
    });
  }

  #readText() {
    const text = this.#text.value;
    this.#read(text.trim() ? new Blob([text]) : null);
  }

  /** @param {Blob | null} file */
  async #read(file) {
    clearTimeout(this.#pause);
    this.#pause = 0;
    const reading = file
      ? request("POST", "/hangman/wordlists", file).catch(keepRefusal)
      : Promise.resolve(null);
    this.#reading = reading;
    const list = await reading;
    if (reading === this.#reading) showOutcome(list);
  }
}

/** @param {unknown} error */
function keepRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @param {WordList | Refusal | null} list */
function showOutcome(list) {
  const refused = list instanceof Refusal;
  find("#forget-words", HTMLElement).hidden = !list;
  find("#words-error", HTMLElement).textContent = refused ? list.message : "";
  find("#words-report", HTMLElement).hidden = !list || refused;
  if (list && !refused) showReport(list);
  find(refused ? "#words-error" : "#words-report", HTMLElement).scrollIntoView({
    block: "nearest",
  });
}

/** @param {WordList} list */
function showReport({ words, skipped }) {
  const counts = { read: words.length, skipped: skipped.length };
  find("#words-count", HTMLElement).textContent = t("Read: {read}. Skipped: {skipped}.", counts);
  find("#words-read", HTMLElement).textContent = words.join(" · ");
  find("#words-skipped", HTMLElement).replaceChildren(
    ...skipped.map(({ text, reason }) => element("li", {}, element("bdi", {}, text), ` ${reason}`)),
  );
}
