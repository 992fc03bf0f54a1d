/** The player's button in the top bar, and the menu under it. */

import { isAnotherPlayer, joinAsAnotherPlayer, rename, returnToMainPlayer } from "./account.js";
import { avatar } from "./avatar.js";
import { find, findAll, onClick } from "./dom.js";
import { onSubmit } from "./forms.js";
import { t } from "./i18n.js";
import { showRefusal, toast } from "./toasts.js";

/** @param {import("./account.js").Account} account */
export function mountAccountMenu(account) {
  const menu = find("#account-menu", HTMLElement);
  const nameField = find("[name=name]", HTMLInputElement, menu);

  /** @param {string} name */
  function showName(name) {
    find("#account-name", HTMLElement).textContent = name;
    nameField.value = name;
  }

  showName(account.name);
  for (const frame of findAll("[data-my-avatar]", HTMLElement)) {
    frame.replaceChildren(avatar(account.id));
  }
  find("#account-button", HTMLButtonElement).disabled = false;
  find("#main-player", HTMLElement).hidden = !isAnotherPlayer();

  onSubmit(find("form", HTMLFormElement, menu), async () => {
    const { name } = await rename(nameField.value);
    showName(name);
    menu.hidePopover();
    toast(t("You are now {name}.", { name }));
  });
  onClick("#another-player", () => joinAsAnotherPlayer().catch(showRefusal));
  onClick("#main-player", returnToMainPlayer);
}
