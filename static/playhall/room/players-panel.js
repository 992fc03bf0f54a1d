/** The list of the people in a room. */

import { me } from "../account.js";
import { avatar } from "../avatar.js";
import { element, find, icon, iconButton } from "../dom.js";
import { t } from "../i18n.js";
import { showList } from "../lists.js";
import { personName } from "../moderation/person-menu.js";
import { tellApart } from "../names.js";
import { setPanelCount } from "../panels.js";
import { showRefusal } from "../toasts.js";

/**
 * @typedef {object} Player
 * @property {number | string} id An account's id, or the socket's for a player with none.
 * @property {string} name
 * @property {boolean} host
 * @property {boolean} watching
 */

/** Beyond so many, the rest are found by name. */
const MOST_LISTED = 100;

/**
 * @param {import("./room.js").Room} room
 * @param {Player[]} players
 * @param {object} [extras]
 * @param {(player: Player) => void} [extras.whisperTo] For a game that has whispers.
 * @param {(player: Player) => HTMLElement} [extras.hostButton] One more of the host's powers.
 * @param {number} [extras.unlisted] How many more there are than `players`.
 */
export function showPlayers(room, players, { whisperTo, hostButton, unlisted = 0 } = {}) {
  const labelled = tellApart(players);
  const myself = labelled.filter(({ id }) => id === me?.id);
  const others = labelled.filter(({ id }) => id !== me?.id);
  const canKick = myself.some(({ host }) => host);
  const search = find("#roster-search", HTMLInputElement);
  const wanted = search.value.trim().toLowerCase();
  search.hidden = others.length <= MOST_LISTED && !search.value;
  search.oninput = () => showPlayers(room, players, { whisperTo, hostButton, unlisted });
  const found = others.filter(({ name }) => name.toLowerCase().includes(wanted));
  const rows = [...myself, ...found.slice(0, MOST_LISTED)].map((row) => ({ ...row, canKick }));

  showList(find("#roster", HTMLElement), rows, (player) => {
    const { id, name } = player;
    const row = element("li", {}, avatar(id), personName({ id, name }));
    row.append(...badgesOf(player));
    if (id === me?.id) return row;
    if (whisperTo) {
      const whisper = iconButton("chat", t("Whisper to {name}", { name }), () => whisperTo(player));
      whisper.toggleAttribute("data-whispers", true);
      row.append(whisper);
    }
    if (canKick && !player.host) {
      if (hostButton) row.append(hostButton(player));
      const kick = () => room.kick(player).catch(showRefusal);
      row.append(iconButton("kick", t("Kick {name}", { name }), kick));
    }
    return row;
  });
  find("#alone", HTMLElement).hidden = others.length > 0;
  setPanelCount("players", players.length + unlisted);
  const note = find("#unlisted", HTMLElement);
  const count = unlisted + found.slice(MOST_LISTED).length;
  note.hidden = count === 0;
  note.textContent = t("And {count} more in the crowd.", { count });
}

/** @param {Player} player */
function badgesOf({ id, host, watching }) {
  const eye = { class: "badge tint-sky", role: "img", title: t("Watching") };
  return [
    host ? element("span", { class: "badge tint-sun" }, icon("crown"), t("host")) : "",
    watching ? element("span", eye, icon("eye")) : "",
    id === me?.id ? element("span", { class: "badge" }, t("you")) : "",
  ];
}
