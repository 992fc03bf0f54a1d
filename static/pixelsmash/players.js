/** The other people on the canvas: the list of players, and the chat with them. */

import { mountRoomChat } from "../playhall/chat/room-chat.js";
import { iconButton } from "../playhall/dom.js";
import { language, t } from "../playhall/i18n.js";
import { showPlayers } from "../playhall/room/players-panel.js";
import { toast } from "../playhall/toasts.js";
import { textIn } from "./game/placard.js";
import { undoPixels } from "./host/moderation.js";

/**
 * @typedef {import("../playhall/connection.js").Connection} Connection
 * @typedef {import("./roster.js").Roster} Roster
 */

/** With more players than this, lines about who joined and left would fill the chat. */
const MOST_ANNOUNCED = 12;

/**
 * @param {import("../playhall/room/room.js").Room<import("../playhall/connection.js").Connection>} room
 * @param {Roster} roster
 * @param {import("./canvas-rules.js").CanvasRules} rules
 */
export function mountPlayers(room, roster, rules) {
  const { connection } = room;
  const people = () => [...roster.people.values()];

  const chat = mountRoomChat(room, people, async ({ text, to, metadata, event, key }) => {
    const line = { message: text, key };
    if (!to) return Boolean(await connection.attempt("chat", { ...line, metadata, event }));
    const delivered = await whisper(connection, roster, line, to);
    // The server does not echo a whisper to its sender.
    if (delivered && roster.me) chat.show({ text, from: roster.me, to, time: Date.now() });
    return delivered;
  });

  rules.watch(({ judged }) => chat.composer.setHeardByGame(judged?.includes("chat") ?? false));

  /** @param {import("../playhall/chat/transcript.js").Person} person */
  function undoButton({ id, name }) {
    const button = iconButton("undo", t("Undo the pixels of {name}", { name }), () => {
      const sid = roster.people.get(id)?.sids[0];
      if (sid) undoPixels(connection, { sid, name });
    });
    button.classList.add("not-in-game");
    return button;
  }

  function showRoster() {
    showPlayers(room, people(), {
      whisperTo: (person) => chat.composer.whisperTo(person),
      hostButton: undoButton,
      unlisted: roster.unlisted,
    });
    rules.setMe(roster.me);
    rules.setHost(roster.me?.host ?? false);
    rules.setProgram(roster.hasProgram);
  }

  connection.on(
    "chat",
    ({ id, accountId, from, message, translations, metadata, sid, to, host, aside, players }) => {
      if (players) roster.meet(players);
      const text = textIn(language, { ...translations, en: message });
      if (from === "server" && !accountId) return chat.show({ text, role: "server" });
      // A client may put anything in `from`. Only a program, shown as one, is taken at its word.
      const speaker = roster.personAt(sid);
      const name = speaker?.name ?? (sid && !roster.isProgram(sid) ? t("Someone") : from);
      const author = { id: accountId ?? speaker?.id ?? sid ?? from, name };
      const hostRole = roster.isProgram(sid) ? "program" : "host";
      const role = host ? hostRole : undefined;
      chat.show({
        id,
        text,
        from: author,
        to: roster.personAt(to),
        role,
        aside,
        metadata,
        time: Date.now(),
      });
    },
  );

  connection.on("canvas-snapshot", (_seq, { players, crowd = 0 }) => {
    roster.crowd = crowd;
    roster.reset(players, connection.sid);
    showRoster();
  });

  connection.on("crowd", ({ size }) => {
    roster.crowd = size;
    showRoster();
  });

  connection.on("players", (changes) => {
    const wasHost = roster.me?.host;
    const { joined, left } = roster.merge(changes);
    showRoster();
    if (roster.me?.host && !wasHost) toast(t("You are the host now."));
    // Where the chat is for guesses, the scores beside it say who is here.
    if (roster.people.size + roster.unlisted > MOST_ANNOUNCED || rules.isSketch) return;
    for (const { name } of joined) chat.show({ text: t("{name} joined", { name }) });
    for (const { name } of left) chat.show({ text: t("{name} left", { name }) });
  });
}

/**
 * Goes to every tab that the person has now, so it still finds them after they reload.
 * @param {Connection} connection
 * @param {Roster} roster
 * @param {{message: string, key: string}} line
 * @param {import("../playhall/chat/transcript.js").Person} to
 */
async function whisper(connection, roster, line, { id, name }) {
  const sids = roster.socketsOf(id);
  if (sids.length === 0) toast(t("{name} is no longer here.", { name }), "refusal");
  const answers = await Promise.all(sids.map((to) => connection.attempt("chat", { ...line, to })));
  return answers.some(Boolean);
}
