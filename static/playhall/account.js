/** Who this tab plays as. There is no sign-up: a first visit makes an account. */

import { Refusal, request, tabCredential } from "./api.js";

/** @typedef {{id: number, name: string}} Account */

/** @returns {Promise<Account>} */
export async function signIn() {
  if (isAnotherPlayer()) {
    const account = await currentAccount();
    if (account) return account;
    tabCredential.set(null);
  }
  // The page says whether the cookie is good, which spares a first visit a failed request.
  const account = "hasAccount" in document.documentElement.dataset ? await currentAccount() : null;
  return account ?? request("POST", "/api/accounts", {});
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

/** @returns {Promise<Account | null>} */
async function currentAccount() {
  try {
    return await request("GET", "/api/accounts/me");
  } catch (error) {
    if (error instanceof Refusal && error.code === "UNAUTHORIZED") return null;
    throw error;
  }
}
