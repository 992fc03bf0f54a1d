/** The card table's one page: the start screen at /cardtable/, and a table at /cardtable/<id>. */

import { t } from "../playhall/i18n.js";
import { NamespaceLink } from "../playhall/room/namespace-link.js";
import { showRefusal } from "../playhall/toasts.js";
import { mountGameApp } from "../playhall/turns/game-app.js";
import { RoomScreen } from "../playhall/turns/room-screen.js";
import { mountBuiltInGames } from "./built-in-games.js";
import { mountImport, newTables } from "./new-tables.js";
import { mountStage } from "./table/stage.js";

const link = new NamespaceLink("/cardtable", "tableId", { lists: "spliced" });
const room = new RoomScreen(link, mountStage);
const start = mountGameApp({ game: "cardtable", title: t("Card table") }, newTables, room);
mountImport();
mountBuiltInGames(start).catch(showRefusal);
