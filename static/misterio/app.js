/** Misterio's one page: the start screen at /misterio/, and a match at /misterio/<id>. */

import { mountGameApp } from "../playhall/turns/game-app.js";
import { Link } from "./link.js";
import { MatchScreen } from "./match/match-screen.js";
import { newGames } from "./new-games.js";

const link = new Link();
mountGameApp({ game: "misterio", title: "Misterio" }, newGames(link), new MatchScreen(link));
