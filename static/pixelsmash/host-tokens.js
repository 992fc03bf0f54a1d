/** The server shows a host token once, so the creator's browser keeps it. */

import { browserStorage, tabStorage } from "../playhall/storage.js";

/**
 * @param {string} canvasId
 * @param {string | null} token Null forgets it.
 */
export function keepHostToken(canvasId, token) {
  browserStorage.set(`pixelsmash.hostToken.${canvasId}`, token);
  tabStorage.set(`pixelsmash.unseenToken.${canvasId}`, token);
}

/** @param {string} canvasId */
export function hostTokenOf(canvasId) {
  return browserStorage.get(`pixelsmash.hostToken.${canvasId}`);
}

/**
 * @param {string} canvasId
 * @returns {string | null} The token, only the first time after the canvas was made.
 */
export function takeUnseenToken(canvasId) {
  const token = tabStorage.get(`pixelsmash.unseenToken.${canvasId}`);
  tabStorage.set(`pixelsmash.unseenToken.${canvasId}`, null);
  return token;
}
