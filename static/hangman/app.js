/** Hangman's one page: the start screen at /hangman/, and a game at /hangman/<id>. */

import { t } from "../playhall/i18n.js";
import { mountGameApp } from "../playhall/turns/game-app.js";
import { GameScreen } from "./game/game-screen.js";
import { newGames } from "./start/new-games.js";

mountGameApp({ game: "hangman", title: t("Hangman") }, newGames(), new GameScreen());
