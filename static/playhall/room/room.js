/** What every game's room has: a connection, invitations, spectators, and the ways out. */

import { request, urlOf } from "../api.js";
import { Connection } from "../connection.js";
import { confirmed } from "../dialogs.js";
import { find, findAll, onClick } from "../dom.js";
import { t } from "../i18n.js";
import { mountPanels } from "../panels.js";
import { showRefusal } from "../toasts.js";
import { mountInviteDialog } from "./invite-dialog.js";
import { leaveRoom } from "./leaving.js";

export class Room {
  watching = new URLSearchParams(location.search).get("watch") === "1";
  /** @type {(() => void)[]} */
  onEnd = [];

  /**
   * @param {string} id
   * @param {string} namespace
   * @param {Record<string, string>} query How the game's namespace is told which room.
   */
  constructor(id, namespace, query) {
    this.id = id;
    this.connection = new Connection(namespace, this.watching ? { ...query, watch: "1" } : query);
    this.connection.onRefused = ({ message }) => this.end(t("You cannot join this room"), message);
    this.connection.on("removed", ({ message }) => this.end(t("Your visit is over"), message));
    mountPanels();
    mountInviteDialog(id);
    onClick("[data-leaves]", () => this.#leave().catch(showRefusal));
  }

  /**
   * Drops the curtain for good. Reconnecting would make the player a member again.
   * @param {string} title
   * @param {string} reason
   */
  end(title, reason) {
    for (const listener of this.onEnd) listener();
    this.connection.close();
    find("#stage", HTMLElement).dataset.state = "ended";
    find("#ending h2", HTMLElement).textContent = title;
    find("#ending p", HTMLElement).textContent = reason;
    for (const part of findAll(".panels, .tabs, [data-invites], [data-leaves]", HTMLElement)) {
      part.hidden = true;
    }
    find("#ending a", HTMLElement).focus();
  }

  /** @param {import("./players-panel.js").Player} player */
  async kick({ id, name }) {
    const isGuest = typeof id === "string";
    const sure = await confirmed({
      question: t("Kick {name}?", { name }),
      detail: isGuest
        ? t("They have no account, so nothing stops them coming back.")
        : t("They are put out of this room, and cannot come back for a while."),
      action: t("Kick"),
    });
    if (!sure) return;
    await request("POST", `/api/rooms/${this.id}/kick`, isGuest ? { sid: id } : { accountId: id });
  }

  async #leave() {
    if (await leaveRoom(this.id)) location.assign(urlOf("/"));
  }
}
