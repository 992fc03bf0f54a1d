/** Who this tab plays as. There is no sign-up: a first visit makes an account. */

import { Refusal, request, tabCredential } from "./api.js";
import { browserStorage } from "./storage.js";

/** @typedef {{id: number, name: string}} Account */

/** @returns {Promise<Account>} */
export async function signIn() {
  if (isAnotherPlayer()) {
    const account = await currentAccount();
    if (account) return account;
    tabCredential.set(null);
  }
  const account = mayHaveCookie() ? await currentAccount() : null;
  return account ?? (await firstAccount());
}

/**
 * @param {string} name
 * @returns {Promise<Account>}
 */
export function rename(name) {
  return request("PATCH", "/api/accounts/me", { name });
}

export function isAnotherPlayer() {
  return tabCredential.get() !== null;
}

export async function joinAsAnotherPlayer() {
  const { uuid } = await request("POST", "/api/accounts", {});
  tabCredential.set(uuid);
  location.reload();
}

export function returnToMainPlayer() {
  tabCredential.set(null);
  location.reload();
}

/** The Back button can bring a copy of the page from before the cookie, so its word is not enough. */
function mayHaveCookie() {
  return "hasAccount" in document.documentElement.dataset || browserStorage.get("visited") !== null;
}

/** @returns {Promise<Account | null>} */
async function currentAccount() {
  try {
    return await request("GET", "/api/accounts/me");
  } catch (error) {
    if (error instanceof Refusal && error.code === "UNAUTHORIZED") return null;
    throw error;
  }
}

/** @returns {Promise<Account>} */
async function firstAccount() {
  const { id, name } = await request("POST", "/api/accounts", {});
  browserStorage.set("visited", "yes");
  return { id, name };
}
