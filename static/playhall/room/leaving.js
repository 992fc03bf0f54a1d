/** Giving up a place in a room, from its own page or from the hall. */

import { request } from "../api.js";
import { confirmed } from "../dialogs.js";
import { t } from "../i18n.js";

/**
 * @param {string} id
 * @returns {Promise<boolean>} False if the player chose to stay. Rejects with a Refusal.
 */
export async function leaveRoom(id) {
  const sure = await confirmed({
    question: t("Leave this room?"),
    detail: t("You give up your place. If you are the host, another member takes over."),
    action: t("Leave"),
  });
  if (sure) await request("POST", `/api/rooms/${id}/leave`, {});
  return sure;
}
