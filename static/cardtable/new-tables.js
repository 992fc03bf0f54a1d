/** Making a table: in one click, from a preset, or from a file. */

import { Refusal, request } from "../playhall/api.js";
import { find, onClick } from "../playhall/dom.js";
import { t } from "../playhall/i18n.js";

const TABLES = "/cardtable/tables";

/** @type {import("../playhall/turns/start-screen.js").NewGames} */
export const newTables = {
  withTheComputer: (name) => create({ name, preset: "standard52", private: true }),
  fromForm(name, fields) {
    const preset = fields.get("preset");
    if (preset === "file") return importFile(fields.get("file"), fields.has("private"));
    return create({ name, preset, private: fields.has("private") });
  },
};

export function mountImportButton() {
  onClick("#import-table", () => {
    find("#new-game", HTMLElement).click();
    find('#create [value="file"]', HTMLElement).click();
    find("#table-file", HTMLElement).focus();
  });
}

/**
 * @param {object} options
 * @returns {Promise<string>}
 */
async function create(options) {
  return (await request("POST", TABLES, options)).id;
}

/**
 * The file goes as bytes, so that the server sees its encoding.
 * @param {FormDataEntryValue | null} file
 * @param {boolean} isPrivate
 * @returns {Promise<string>}
 */
async function importFile(file, isPrivate) {
  try {
    if (!(file instanceof File && file.name)) {
      throw new Refusal({ code: "INVALID", message: t("Choose a file to import.") });
    }
    return (await request("POST", TABLES, file, isPrivate ? { private: "1" } : {})).id;
  } catch (error) {
    if (error instanceof Refusal) error.errors = { file: [error.message] };
    throw error;
  }
}
