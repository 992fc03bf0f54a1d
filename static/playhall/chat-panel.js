/** The chat panel of every game. It knows no transport: a game gives it `send`, and calls `show`. */

import { announce } from "./announcer.js";
import { avatar } from "./avatar.js";
import { element, find, icon, onClick } from "./dom.js";
import { t } from "./i18n.js";
import { revealPanel, setPanelCount } from "./panels.js";

/**
 * @typedef {object} Person
 * @property {number | string} id An account's id, or any stable text for a player with none.
 * @property {string} name
 *
 * @typedef {object} ChatLine
 * @property {string} text
 * @property {Person} [from] A line from nobody is the system's.
 * @property {Person} [to] Makes it a whisper.
 * @property {boolean} [mine]
 *
 * @callback Send
 * @param {string} text
 * @param {Person | null} to
 * @returns {Promise<boolean>} Whether it was accepted.
 */

const MOST_LINES = 200;
const NEAR_THE_END_PX = 48;

export class ChatPanel {
  #log = find("#chat-log", HTMLElement);
  #field = find("#chat-field", HTMLInputElement);
  /** @type {Person | null} */
  #confidant = null;
  #unread = 0;

  /** @param {Send} send */
  constructor(send) {
    find("#chat-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(send);
    });
    onClick("#stop-whispering", () => this.whisperTo(null));
    this.#field.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.whisperTo(null);
    });
    // The log gains a height when its panel is unfolded or raised.
    new ResizeObserver(() => this.#isInView() && this.#catchUp()).observe(this.#log);
  }

  /** @param {ChatLine} line */
  show(line) {
    const log = this.#log;
    const following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX;
    log.append(line.from ? this.#speech(line, line.from) : notice(line));
    if (log.children.length > MOST_LINES) log.firstElementChild?.remove();

    if (this.#isInView()) {
      if (following || line.mine) this.#catchUp();
    } else if (line.from && !line.mine) {
      this.#unread += 1;
      setPanelCount("chat", this.#unread);
      announce(`${line.from.name}: ${line.text}`);
    }
  }

  /**
   * Only the player ends a whisper. If it ended when the other left, a secret would go to all.
   * @param {Person | null} person Null speaks to everyone again.
   */
  whisperTo(person) {
    this.#confidant = person;
    find("#whispering", HTMLElement).hidden = person === null;
    find("#whispering span", HTMLElement).textContent = person
      ? t("Whispering to {name}", { name: person.name })
      : "";
    revealPanel("chat");
    this.#field.focus();
  }

  /** @param {Send} send */
  async #submit(send) {
    const text = this.#field.value.trim();
    if (!text) return;
    this.#field.value = "";
    const accepted = await send(text, this.#confidant);
    if (!accepted) this.#field.value ||= text;
  }

  /**
   * @param {ChatLine} line
   * @param {Person} from
   */
  #speech({ text, to, mine }, from) {
    const byline = element("div", { class: "chat-byline" });
    if (!mine) byline.append(this.#nameButton(from));
    else byline.append(element("span", { class: "visually-hidden" }, from.name));
    if (to) {
      const aside = mine ? t("whisper to {name}", { name: to.name }) : t("whispers to you");
      byline.append(element("span", { class: "chat-aside" }, icon("lock"), aside));
    }
    const bubble = element("p", { class: "chat-bubble", dir: "auto" }, text);
    const line = element("div", { class: "chat-line" }, avatar(from.id), byline, bubble);
    line.classList.toggle("is-mine", Boolean(mine));
    line.classList.toggle("is-whisper", Boolean(to));
    return line;
  }

  /** @param {Person} person */
  #nameButton(person) {
    const title = t("Whisper to {name}", { name: person.name });
    const button = element("button", { type: "button", class: "chat-name", title }, person.name);
    button.addEventListener("click", () => this.whisperTo(person));
    return button;
  }

  #isInView() {
    return this.#log.clientHeight > 0;
  }

  #catchUp() {
    this.#log.scrollTop = this.#log.scrollHeight;
    this.#unread = 0;
    setPanelCount("chat", 0);
  }
}

/** @param {ChatLine} line */
function notice({ text }) {
  return element("p", { class: "chat-notice" }, text);
}
