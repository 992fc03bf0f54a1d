/** What can be told from a link, or from whatever was pasted in place of one. */

const ROOM_ID = /^[a-z2-7]{20}$/;
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * The host is not looked at, since one server goes by many: localhost, a LAN address, a domain.
 * @param {string} text An invite link, the address of a room's page, or a bare id.
 * @returns {{id: string, watching: boolean} | null}
 */
export function roomIn(text) {
  const [path, query] = text.trim().split("#")[0].split("?");
  const id = path.split("/").findLast(Boolean) ?? "";
  if (!ROOM_ID.test(id)) return null;
  return { id, watching: new URLSearchParams(query).get("watch") === "1" };
}

/**
 * Whether a link works only on the server's own computer.
 * @param {string} url
 */
export function isLoopback(url) {
  return LOOPBACK.test(new URL(url).hostname);
}
