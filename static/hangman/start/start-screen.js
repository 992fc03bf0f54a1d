/** The ways into a game: with the computer at once, a new one, by name, or from a list. */

import { Refusal, request, urlOf } from "../../playhall/api.js";
import { openDialog } from "../../playhall/dialogs.js";
import { find, onClick } from "../../playhall/dom.js";
import { onSubmit } from "../../playhall/forms.js";
import { mountJoinForm } from "../../playhall/home/join-form.js";
import { mountMyRooms } from "../../playhall/home/my-rooms.js";
import { mountOpenRooms } from "../../playhall/home/open-rooms.js";
import { language } from "../../playhall/i18n.js";
import { signedIn } from "../../playhall/shell.js";
import { friendlyName } from "./names.js";
import { OwnWords } from "./own-words.js";

const WITH_THE_COMPUTER = { playerCount: 3, bots: 2, turnSeconds: 0, private: true, language };
const NAMES_TO_TRY = 5;

export class StartScreen {
  #form = find("#create-form", HTMLFormElement);
  #name = find("#game-name", HTMLInputElement);
  #ownWords = new OwnWords();
  #suggestedName = "";
  /** @type {(() => void) | undefined} A visit that goes straight to a game needs no lists. */
  #refreshMyRooms;
  #go;

  /** @param {(address: string) => void} go */
  constructor(go) {
    this.#go = go;
    mountJoinForm({ filter: { game: "hangman" }, go });
    onClick("#new-game", () => this.#offerForm());
    onSubmit(find("#play-now", HTMLFormElement), () => this.#createWithAnyName(WITH_THE_COMPUTER));
    onSubmit(this.#form, () => this.#submit());
  }

  open() {
    document.title = "Hangman · Playhall";
    if (this.#refreshMyRooms) {
      this.#refreshMyRooms();
      find("#start-title", HTMLElement).focus();
    } else {
      this.#refreshMyRooms = mountMyRooms("hangman");
      mountOpenRooms("hangman");
    }
  }

  #offerForm() {
    if (["", this.#suggestedName].includes(this.#name.value)) {
      this.#suggestedName = friendlyName();
      this.#name.value = this.#suggestedName;
    }
    openDialog("create");
    this.#name.select();
  }

  async #submit() {
    const fields = new FormData(this.#form);
    const options = {
      playerCount: Number(fields.get("playerCount")),
      bots: Number(fields.get("bots")),
      turnSeconds: Number(fields.get("turnSeconds")),
      language: fields.get("language"),
      difficulty: fields.get("difficulty"),
      setter: fields.has("setter"),
      private: fields.has("private"),
      words: await this.#ownWords.words(),
    };
    const name = this.#name.value;
    if (name === this.#suggestedName) await this.#createWithAnyName(options, name);
    else await this.#create({ ...options, name });
  }

  /**
   * A name that the player did not choose is not theirs to fix, so one in use is replaced.
   * @param {object} options
   * @returns {Promise<void>}
   */
  async #createWithAnyName(options, name = friendlyName(), triesLeft = NAMES_TO_TRY) {
    try {
      await this.#create({ ...options, name });
    } catch (error) {
      if (!(error instanceof Refusal && error.errors.name && triesLeft > 1)) throw error;
      await this.#createWithAnyName(options, friendlyName(), triesLeft - 1);
    }
  }

  /** @param {object} options */
  async #create(options) {
    await signedIn;
    const { id } = await request("POST", "/hangman/game/", options);
    this.#go(urlOf(`/hangman/${id}`));
  }
}
