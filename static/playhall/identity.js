/** Finds or makes this tab's account. It runs by itself, while the rest of the page downloads. */

import { identify } from "./account.js";
import { isOnScreen } from "./on-screen.js";

export const identity = isOnScreen ? null : identify();
identity?.catch(() => {}); // shell.js shows why, once there is a page to show it on
