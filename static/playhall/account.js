/** Who this tab plays as. There is no sign-up: a first visit makes an account. */

import { inviteKey } from "./admission.js";
import { api, request, tabCredential, urlOf } from "./api.js";
import { discardEarlySocket, openEarlySocket } from "./early-socket.js";
import { browserStorage, handOver, tabStorage } from "./storage.js";

/**
 * @typedef {{id: number, name: string}} Account
 * @typedef {{cookie: Account | null, bearer: Account | null}} Resumed
 */

/** @type {Account | null} Null until the tab has signed in. */
export let me = null;

/** @type {((account: Account) => void)[]} */
const watchers = [];

/** Null says only that something has changed. Each tab then asks the server what. */
const otherTabs = new BroadcastChannel(urlOf("/account"));

/** @type {MessageEvent[]} What they said while this one was loading. */
const missed = [];

const ERASING_MS = 60_000;

/** While a tab erases this player, none may sign up: the answer may bring the browser's next one. */
let erasingUntil = 0;

/** @param {(account: Account) => void} show Called once the account is known, and on a rename. */
export function watchAccount(show) {
  watchers.push(show);
  if (me) show(me);
}

/** @param {() => void} follow For a page that does not sign in. */
export function onOtherTabsAccount(follow) {
  otherTabs.onmessage = follow;
}

/** @returns {Promise<Account>} The page says whose the cookie is, which spares a request. */
export async function identify() {
  otherTabs.onmessage = (message) => missed.push(message);
  const { account = "null" } = document.documentElement.dataset;
  return (tabCredential.get() ? await resume() : JSON.parse(account)) ?? signUp();
}

/** @param {Account} account From `identify`. */
export function signIn(account) {
  become(account);

  // If it fails, the next occasion will do.
  const followQuietly = () => Date.now() < erasingUntil || followBrowser().catch(() => {});
  otherTabs.onmessage = ({ data }) => {
    if (data?.erasing === me?.id) erasingUntil = Date.now() + ERASING_MS;
    if (data?.kept === me?.id) erasingUntil = 0;
    if (data?.erased === me?.id) startAfresh();
    else followQuietly();
  };
  for (const message of missed) otherTabs.onmessage(message);
  // A frozen tab misses messages, and another device sends none.
  document.addEventListener("visibilitychange", () => document.hidden || followQuietly());
}

/** @param {string} name */
export async function rename(name) {
  if (!(await followBrowser())) return new Promise(() => {});
  const account = become(await api.rename(name));
  otherTabs.postMessage(null);
  return account;
}

/**
 * @param {string} name One that the server has given.
 * @returns {boolean} Whether it is news.
 */
export function followName(name) {
  if (!me || me.name === name) return false;
  become({ id: me.id, name });
  return true;
}

/** @param {string} uuid Of an account that has just become this browser's own. */
export async function update(uuid) {
  const { cookie } = await request("POST", "/api/accounts/resume", {});
  tabStorage.set("cookielessUuid", cookie ? null : uuid);
  tabStorage.set("uuid", null);
  otherTabs.postMessage(null);
  return /** @type {Account | null} */ (cookie);
}

/** Erases this tab's player, and starts again without it. */
export async function erase() {
  if (!(await followBrowser())) return;
  erasingUntil = Date.now() + ERASING_MS;
  otherTabs.postMessage({ erasing: me?.id });
  try {
    await request("DELETE", "/api/accounts/me");
  } catch (error) {
    erasingUntil = 0;
    otherTabs.postMessage({ kept: me?.id });
    throw error;
  }
  otherTabs.postMessage({ erased: me?.id });
  startAfresh();
}

/** For the server's notice that this tab's player is being erased. */
export function followErasure() {
  if (Date.now() >= erasingUntil) startAfresh();
}

function startAfresh() {
  if (erasingUntil === Number.POSITIVE_INFINITY) return;
  erasingUntil = Number.POSITIVE_INFINITY;
  if (isAnotherPlayer()) {
    tabStorage.clear(["cookielessUuid"]); // the rest of what the browser keeps is its main player's
  } else {
    browserStorage.clear(["muted", "theme"]);
    tabStorage.clear([]);
    tabStorage.set("wasErased", "yes");
  }
  handOver(urlOf("/"));
  location.replace(urlOf("/"));
}

export function isAnotherPlayer() {
  return tabStorage.get("uuid") !== null;
}

/** Whether the browser refuses the cookie, so that the player lasts only as long as this tab. */
export function isCookieless() {
  return tabStorage.get("cookielessUuid") !== null;
}

export async function joinAsAnotherPlayer() {
  const { uuid } = await request("POST", "/api/accounts", { joinCode: await inviteKey() });
  tabStorage.set("uuid", uuid);
  location.reload();
  return new Promise(() => {});
}

export function returnToMainPlayer() {
  tabStorage.set("uuid", null);
  location.reload();
}

/** @returns {Promise<Account>} */
async function signUp() {
  const made = await request("POST", "/api/accounts", {});
  openEarlySocket();
  // Of two tabs that arrive together, both go by the one cookie that counts.
  const account = (await update(made.uuid)) ?? made;
  if (account.id !== made.id) discardEarlySocket();
  return account;
}

/** @returns {Promise<Account | null>} Whom the server takes this tab for. */
async function resume() {
  /** @type {Resumed} */
  const { cookie, bearer } = await request("POST", "/api/accounts/resume", {});
  if (bearer || !tabCredential.get()) return bearer ?? cookie;
  tabStorage.set(isAnotherPlayer() ? "uuid" : "cookielessUuid", null);
  return resume();
}

/** @returns {Promise<boolean>} False if the page is reloading, as the browser's new player. */
async function followBrowser() {
  const account = await resume();
  if (account?.id !== me?.id) location.reload();
  else if (account && account.name !== me?.name) become(account);
  return account?.id === me?.id;
}

/** @param {Account} account */
function become({ id, name }) {
  me = { id, name };
  for (const show of watchers) show(me);
  return me;
}
