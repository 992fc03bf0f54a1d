/** The page's one connection to `/chat`. */

import { Refusal, request } from "../api.js";
import { Connection } from "../connection.js";
import { signedIn } from "../shell.js";
import { showRefusal } from "../toasts.js";
import { Subscriptions } from "./subscriptions.js";

/** Null on a server that runs without chat. */
export const broker =
  "hasChat" in document.documentElement.dataset
    ? new Subscriptions(new Connection("/chat"), showTrouble)
    : null;

/**
 * Keeps something up to date that a route gives once and a topic gives on each change.
 * @param {string} path
 * @param {string} destination
 * @param {(answer: any) => void} show
 * @returns {Promise<void>} The first answer's; rejects with a Refusal.
 */
export async function keepShowing(path, destination, show) {
  let pushes = 0;

  async function fetchAnew() {
    const before = pushes;
    const answer = await request("GET", path);
    // Whatever the topic has brought meanwhile is at least as new.
    if (pushes === before) show(answer);
  }

  /** @param {unknown} answer */
  function hear(answer) {
    pushes += 1;
    show(answer);
  }

  broker?.follow({ destination, hear, catchUp: fetchAnew });
  await signedIn;
  await fetchAnew();
}

/**
 * The badge already tells of a broken link, and the page of a kick or a ban.
 * @param {unknown} error
 */
function showTrouble(error) {
  if (!Refusal.is(error, "OFFLINE") && !Refusal.is(error, "FORBIDDEN")) showRefusal(error);
}
