/** A visit to a game: joins the link, the state, the stage and the room's shared parts. */

import { mountRoomChat } from "../../playhall/chat/room-chat.js";
import { t } from "../../playhall/i18n.js";
import { Room } from "../../playhall/room/room.js";
import { toast } from "../../playhall/toasts.js";
import { Countdown } from "../../playhall/turns/countdown.js";
import { Replay } from "../../playhall/turns/replay.js";
import { peopleIn } from "../../playhall/turns/seats.js";
import { Link } from "../link.js";
import { explainKick } from "./headlines.js";
import { Stage } from "./stage.js";
import { afterMessage, afterSteps, UNKNOWN_GAME } from "./state.js";

export class GameScreen {
  #game = UNKNOWN_GAME;
  #link = new Link();
  #room = new Room("", this.#link);
  #stage = new Stage(this.#room);
  #countdown = new Countdown();
  #replay = new Replay(this.#room, () => this.#draw());

  constructor() {
    this.#room.onEnd.push(() => this.#forget());
    mountRoomChat(this.#room, () => peopleIn(this.#game.players));
    this.#link.onAny((name, payload) => {
      this.#game = afterMessage(this.#game, name, payload);
    });
    // The server ends each batch of news with `time-left`, so a half-told move is never drawn.
    this.#link.on("time-left", ({ milliseconds }) => this.#catchUp(milliseconds));
    this.#link.on("refused", ({ message }) => this.#refuse(message));
    this.#link.on("kick", ({ message }) => this.#end(explainKick(message)));
  }

  /**
   * @param {string} id
   * @param {() => void} onLeft
   */
  open(id, onLeft) {
    this.#room.onLeft = onLeft;
    this.#replay.arrive();
    this.#room.moveTo(id);
    this.#link.open(this.#room.watching ? "watch" : "join", id);
  }

  close() {
    this.#room.close();
  }

  /** @param {number | null} timeLeft */
  #catchUp(timeLeft) {
    this.#countdown.set(timeLeft);
    this.#replay.follow(this.#game.phase === "OVER");
    this.#draw();
  }

  #draw() {
    const game = this.#game;
    if (!game.phase) return;
    const steps = this.#replay.stepsSoFar;
    const replaying = steps.length > 0;
    this.#stage.show(replaying ? afterSteps(game, steps) : game, { replaying });
    this.#room.showName(game.name);
  }

  /** @param {string} reason */
  #refuse(reason) {
    if (this.#game.phase) toast(reason, "refusal");
    else this.#room.end(t("You cannot join this room"), reason);
  }

  /** @param {ReturnType<typeof explainKick>} ending */
  #end({ title, reason, canWatch }) {
    this.#room.end(title, reason, { canWatch });
  }

  #forget() {
    this.#game = UNKNOWN_GAME;
    this.#countdown.set(null);
    this.#replay.close();
    this.#stage.clear();
  }
}
