/** The way to a table: a connection to the namespace, which lasts for one visit. */

import { NamespaceLink } from "../playhall/room/namespace-link.js";

export class Link extends NamespaceLink {
  /**
   * @param {string} tableId
   * @param {{watching: boolean}} how
   */
  enter(tableId, { watching }) {
    this.close();
    this.connect("/cardtable", { tableId, ...(watching && { watch: "1" }) });
  }
}
