/** Answering a question. The dialog follows the view, so a reload brings it back. */

import { openDialog } from "../../playhall/dialogs.js";
import { find } from "../../playhall/dom.js";
import { t } from "../../playhall/i18n.js";
import { faceUp, playable } from "../cards.js";
import { cardsOf } from "../state/deck.js";
import { holds, mustAnswer, playerAt } from "../state/match.js";

/** @typedef {import("../state/match.js").Match} Match */

export class AnswerDialog {
  #dialog = find("#answer", HTMLDialogElement);
  #none = find("#answer-none", HTMLButtonElement);
  /** The question last put to the player, who may close it to look at their notebook. */
  #asked = "";
  #send;

  /** @param {import("../link.js").Send} send */
  constructor(send) {
    this.#send = send;
    this.#none.addEventListener("click", () =>
      send("match_question_res", { response: "negative" }),
    );
  }

  /** @param {Match | null} match */
  follow(match) {
    const asked = match && mustAnswer(match) ? JSON.stringify(match.question) : "";
    if (!match || !asked) this.#dialog.close();
    else if (asked !== this.#asked) this.open(match);
    this.#asked = asked;
  }

  /** @param {Match} match */
  open(match) {
    if (!match.question) return;
    const name = playerAt(match, match.question.by)?.name ?? "";
    const cards = cardsOf(match.question);
    const canShow = cards.some((card) => holds(match, card));
    find("#answer-title", HTMLElement).textContent = t("{name} asks you", { name });
    find("#answer-advice", HTMLElement).textContent = canShow
      ? t("Pick a card of yours to show. Only {name} will see it.", { name })
      : t("You hold none of these cards, so the question moves on.");
    find("#answer-cards", HTMLElement).replaceChildren(
      ...cards.map((card) => this.#offer(match, card)),
    );
    this.#none.hidden = canShow;
    // A key meant for the chat must not give a card away.
    const wasTyping = document.activeElement?.id === "chat-field";
    openDialog("answer");
    if (!wasTyping) find(canShow ? "#answer-cards :enabled" : "#answer-none", HTMLElement).focus();
  }

  /**
   * @param {Match} match
   * @param {string} card
   */
  #offer(match, card) {
    const button = playable(faceUp(card), () =>
      this.#send("match_question_res", { response: "affirmative", reply_card: card }),
    );
    button.disabled = !holds(match, card);
    return button;
  }
}
