/** The other people on the canvas: the list of players, and the chat with them. */

import { avatar } from "../playhall/avatar.js";
import { ChatPanel } from "../playhall/chat-panel.js";
import { element, find, icon } from "../playhall/dom.js";
import { t } from "../playhall/i18n.js";
import { setPanelCount } from "../playhall/panels.js";
import { toast } from "../playhall/toasts.js";

/**
 * @typedef {import("../playhall/connection.js").Connection} Connection
 * @typedef {import("./roster.js").Roster} Roster
 */

/** In a crowd, comings and goings would drown the talk, and the list would be endless. */
const CROWD = 12;
const MOST_LISTED = 100;

/**
 * @param {Connection} connection
 * @param {Roster} roster
 */
export function mountCompany(connection, roster) {
  const chat = new ChatPanel(async (message, to) => {
    if (!to) return Boolean(await connection.attempt("chat", { message }));
    const heard = await whisper(connection, roster, message, to);
    // The server does not echo a whisper to its sender.
    if (heard && roster.me) chat.show({ text: message, from: roster.me, to, mine: true });
    return heard;
  });

  connection.on("chat", ({ from, message, sid, to }) => {
    if (from === "server") return chat.show({ text: message });
    const id = roster.personAt(sid)?.id ?? sid;
    const mine = id === roster.me?.id;
    chat.show({ text: message, from: { id, name: from }, to: roster.personAt(to), mine });
  });

  connection.on("canvas-snapshot", (_seq, { players }) => {
    roster.reset(players, connection.sid);
    showPlayers(roster, chat);
  });

  connection.on("players", (changes) => {
    const { joined, left } = roster.merge(changes);
    showPlayers(roster, chat);
    if (roster.people.size > CROWD) return;
    for (const { name } of joined) chat.show({ text: t("{name} joined", { name }) });
    for (const { name } of left) chat.show({ text: t("{name} left", { name }) });
  });
}

/**
 * Goes to every tab that the person has now, so it still finds them after they reload.
 * @param {Connection} connection
 * @param {Roster} roster
 * @param {string} message
 * @param {import("../playhall/chat-panel.js").Person} to
 */
async function whisper(connection, roster, message, { id, name }) {
  const sids = roster.people.get(id)?.sids ?? [];
  if (sids.length === 0) toast(t("{name} is no longer here.", { name }), "refusal");
  const answers = await Promise.all(sids.map((to) => connection.attempt("chat", { message, to })));
  return answers.some(Boolean);
}

/**
 * @param {Roster} roster
 * @param {ChatPanel} chat
 */
function showPlayers({ people, me }, chat) {
  const others = [...people.values()].filter((person) => person !== me);
  const rows = others
    .slice(0, MOST_LISTED)
    .map((person) => row(person, whisperButton(person, chat)));
  if (me) rows.unshift(row(me, element("span", { class: "badge" }, t("you"))));
  find("#roster", HTMLElement).replaceChildren(...rows);
  find("#alone", HTMLElement).hidden = others.length > 0;
  setPanelCount("players", people.size);
}

/**
 * @param {import("./roster.js").Person} person
 * @param {HTMLElement} ending
 */
function row({ id, name, host }, ending) {
  const crown = host ? element("span", { class: "badge tint-sun" }, icon("crown"), t("host")) : "";
  return element("li", {}, avatar(id), element("bdi", { class: "clipped" }, name), crown, ending);
}

/**
 * @param {import("./roster.js").Person} person
 * @param {ChatPanel} chat
 */
function whisperButton(person, chat) {
  const title = t("Whisper to {name}", { name: person.name });
  const attributes = { class: "button button-icon button-quiet", title, "aria-label": title };
  const button = element("button", attributes, icon("chat"));
  button.addEventListener("click", () => chat.whisperTo(person));
  return button;
}
