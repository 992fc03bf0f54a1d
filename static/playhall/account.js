/** Who this tab plays as. There is no sign-up: a first visit makes an account. */

import { Refusal, request, tabCredential } from "./api.js";

/** @typedef {{id: number, name: string}} Account */

/** @type {Account | null} Null until the tab has signed in. */
export let me = null;

/** @type {((account: Account) => void)[]} */
const watchers = [];

/** @param {(account: Account) => void} show Called once the account is known, and on a rename. */
export function watchAccount(show) {
  watchers.push(show);
  if (me) show(me);
}

export async function signIn() {
  become(await findOrMakeAccount());
}

/** @returns {Promise<Account>} */
async function findOrMakeAccount() {
  if (isAnotherPlayer()) {
    const account = await currentAccount();
    if (account) return account;
    tabCredential.set(null);
  }
  // The page says whether the cookie is good, which spares a first visit a failed request.
  const account = "hasAccount" in document.documentElement.dataset ? await currentAccount() : null;
  return account ?? request("POST", "/api/accounts", {});
}

/** @param {string} name */
export async function rename(name) {
  return become(await request("PATCH", "/api/accounts/me", { name }));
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

/** @param {Account} account */
function become({ id, name }) {
  me = { id, name };
  for (const show of watchers) show(me);
  return me;
}

/** @returns {Promise<Account | null>} */
async function currentAccount() {
  try {
    return await request("GET", "/api/accounts/me");
  } catch (error) {
    if (Refusal.is(error, "UNAUTHORIZED")) return null;
    throw error;
  }
}
