import { drawCost, tintOf } from "./card.js";
import { fill, html } from "./dom.js";
import { stateWords, titleOf } from "./wording.js";
/** @import { Table } from "./table.js" */

/** The whole of a card, beside the one that has the pointer or the focus. */
export class Inspector {
  element = html("div", { class: "inspector", role: "tooltip", hidden: "" });

  /** @param {Table} table @param {number[]} ids @param {Element} beside */
  show(table, ids, beside) {
    const look = table.look(ids[0]);
    const facts = table.facts(look);
    const listed = ids
      .slice(0, 8)
      .map((id) => `#${id}`)
      .join(" ");
    const words = stateWords(table, look);
    this.element.className = `inspector ${tintOf(table, look)}`;
    fill(
      this.element,
      html("h3", "", titleOf(look), drawCost(facts?.cost)),
      facts?.type && html("p", "type", facts.type, facts.pt && ` · ${facts.pt}`),
      ...(facts?.rules ?? []).map((paragraph) => html("p", "", paragraph)),
      words.length > 0 && html("p", "state", words.join(" · ")),
      html("p", "ids", ids.length > 8 ? `${listed} and ${ids.length - 8} more` : listed),
    );
    this.element.hidden = false;
    const [card, own] = [beside.getBoundingClientRect(), this.element.getBoundingClientRect()];
    const left = card.right + own.width + 16 < innerWidth ? card.right + 10 : card.left - own.width - 10;
    this.element.style.left = `${Math.max(4, left)}px`;
    this.element.style.top = `${Math.max(4, Math.min(card.top, innerHeight - own.height - 4))}px`;
  }

  hide() {
    this.element.hidden = true;
  }
}
