/** The form that makes a canvas. A preset only fills in the fields, which have the last word. */

import { request, urlOf } from "../playhall/api.js";
import { find, findAll } from "../playhall/dom.js";
import { onSubmit } from "../playhall/forms.js";
import { signedIn } from "../playhall/shell.js";
import { keepHostToken } from "./host-tokens.js";

export function mountCreateForm() {
  const form = find("#create-form", HTMLFormElement);
  const presets = findAll("[name=preset]", HTMLInputElement, form);

  form.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "preset") {
      for (const [name, value] of settingsOf(target)) fieldOf(form, name).value = value;
    }
    for (const preset of presets) {
      preset.checked = settingsOf(preset).every(
        ([name, value]) => fieldOf(form, name).value === value,
      );
    }
    showPhysicsFields(form);
  });
  showPhysicsFields(form);

  onSubmit(form, async () => {
    // Made before the account, the canvas would have no host.
    await signedIn;
    const { id, hostToken } = await request("POST", "/game/", optionsIn(form));
    keepHostToken(id, hostToken);
    location.assign(urlOf(`/pixelsmash/${id}`));
  });
}

/**
 * @param {HTMLInputElement} preset
 * @returns {[name: string, value: string][]}
 */
function settingsOf(preset) {
  return [...new URLSearchParams(preset.value)];
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function fieldOf(form, name) {
  return /** @type {HTMLInputElement | RadioNodeList} */ (form.elements.namedItem(name));
}

/** @param {HTMLFormElement} form */
function showPhysicsFields(form) {
  const engine = fieldOf(form, "physics.engine").value;
  for (const part of findAll("[data-for-engines]", HTMLElement, form)) {
    part.hidden = !part.dataset.forEngines?.split(" ").includes(engine);
    // A disabled field is not sent, so the server never refuses one that cannot be seen.
    part.toggleAttribute("disabled", part.hidden);
  }
}

/**
 * An empty name becomes the one suggested. Other empty fields take the server's defaults.
 * @param {HTMLFormElement} form
 */
function optionsIn(form) {
  const values = new FormData(form);
  /** @param {string} name */
  const given = (name) => String(values.get(name) ?? "").trim() || undefined;
  return {
    name: given("name") ?? find("[name=name]", HTMLInputElement, form).placeholder,
    width: given("width"),
    height: given("height"),
    colors: given("colors"),
    private: values.has("private"),
    physics: {
      engine: given("physics.engine"),
      interval: given("physics.interval"),
      probability: given("physics.probability"),
    },
  };
}
