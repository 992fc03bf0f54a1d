/** What a moderator can do about a message and its author. */

import { me } from "../account.js";
import { request } from "../api.js";
import { openDialog } from "../dialogs.js";
import { find } from "../dom.js";
import { t } from "../i18n.js";
import { showRefusal, toast } from "../toasts.js";

/** @typedef {import("./transcript.js").Person} Person */

/** @type {Record<string, ((id: number, author: Person) => Promise<void>) | undefined>} */
const SANCTIONS = {
  async delete(id) {
    await request("DELETE", `/api/moderation/messages/${id}`);
    toast(t("Message deleted."));
  },
  async mute(_id, author) {
    const minutes = Number(find("#mute-minutes", HTMLSelectElement).value);
    await request("PUT", `/api/moderation/accounts/${author.id}/mute`, { minutes });
    toast(t("{name} is muted.", author));
  },
  async ban(_id, author) {
    await request("PUT", `/api/moderation/accounts/${author.id}/ban`, {});
    toast(t("{name} is banned.", author));
  },
};

/**
 * Asks the moderator what to do, and does it.
 * @param {number} id The message's.
 * @param {Person} author
 * @param {string} text
 * @returns {Promise<string>} The sanction chosen, or "".
 */
export async function moderateLine(id, author, text) {
  find("#moderate-line-title", HTMLElement).textContent = t("Message from {name}", author);
  find("#moderate-line .quote", HTMLElement).textContent = text;
  // A guest has no account to sanction.
  find("#sanction-author", HTMLElement).hidden =
    typeof author.id !== "number" || author.id === me?.id;

  const chosen = await openDialog("moderate-line");
  await SANCTIONS[chosen]?.(id, author).catch(showRefusal);
  return chosen;
}
