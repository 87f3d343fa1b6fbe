import { drawArrows } from "./arrows.js";
import { drawBand } from "./band.js";
import { fitNames } from "./card.js";
import { classes, fill, html, targetWith } from "./dom.js";
import { Inspector } from "./inspector.js";
import { drawSeat } from "./seat.js";
/** @import { Table } from "./table.js" */

/** Sizes of a card's text, in pixels. Below the last, scrolling is better than shrinking. */
const CARD_SCALES = [15, 13.5, 12, 11, 10, 9.25];
/** Room for a player’s strip, which stays in sight on a narrow board. */
const EDGE_PIXELS = 70;

/** The far and the near side of the table, each from the left. Play passes clockwise. @param {Scene} scene */
function seating({ players, perspective }) {
  const own = Math.max(
    0,
    players.findIndex((player) => player.id === perspective),
  );
  const others = [...players.slice(own + 1), ...players.slice(0, own)];
  const far = others.splice(0, Math.ceil(players.length / 2));
  return [far, [...players.slice(own, own + 1), ...others.reverse()]];
}

/** @param {HTMLElement} element */
function idsOf(element) {
  return (element.dataset.ids ?? "").split(" ").map(Number);
}

export class Board {
  /** A place in CARD_SCALES. */
  scale = 0;

  /** @param {(ids: number[]) => void} onChoose */
  constructor(onChoose) {
    this.inspector = new Inspector();
    this.cloth = html("div", "cloth");
    this.element = html(
      "main",
      { class: "board", "aria-label": "Board" },
      this.cloth,
      this.inspector.element,
    );
    /** @type {Table | null} */
    this.table = null;
    this.element.addEventListener("click", (event) => {
      const card = targetWith(event, "data-ids");
      if (card) onChoose(idsOf(card));
    });
    for (const type of ["pointermove", "focusin"])
      this.element.addEventListener(type, (event) => this.inspect(event));
    for (const type of ["pointerleave", "focusout", "scroll"])
      this.element.addEventListener(type, () => this.inspector.hide());
    addEventListener("keydown", (event) => event.key === "Escape" && this.inspector.hide());
    new ResizeObserver(() => this.arrange()).observe(this.element);
  }

  /** @param {Event} event */
  inspect(event) {
    const card = targetWith(event, "data-ids");
    if (card && this.table) this.inspector.show(this.table, idsOf(card), card);
    else this.inspector.hide();
  }

  /** @param {Table} table @param {Mark[]} remarks */
  show(table, remarks) {
    const focused = this.cloth.querySelector(":focus")?.getAttribute("data-anchor");
    const [far, near] = seating(table.scene).map((players) =>
      players.map((player) => drawSeat(table, player)),
    );
    this.table = table;
    this.cloth.className = classes("cloth", table.scene.uncertain && "uncertain", far.length > 1 && "many");
    fill(
      this.cloth,
      html("div", "half far", ...far),
      drawBand(table, remarks),
      html("div", "half near", ...near),
    );
    this.arrange();
    this.revealChange();
    const successor = focused && this.cloth.querySelector(`[data-ids~="${focused.slice(1)}"]`);
    if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
    this.inspector.hide();
  }

  /** Scrolls a board that is too tall. `scrollIntoView` would move the page around it too. */
  revealChange() {
    const changed = this.cloth.querySelector(".card.disputed, .card.changed, .entry.changed");
    if (!changed) return;
    const [card, view] = [changed.getBoundingClientRect(), this.element.getBoundingClientRect()];
    const [above, below] = [view.top + EDGE_PIXELS - card.top, card.bottom + EDGE_PIXELS - view.bottom];
    this.element.scrollTop += above > 0 ? -above : Math.max(0, below);
  }

  /** @param {string} message */
  showNothing(message) {
    this.table = null;
    this.cloth.className = "cloth";
    fill(this.cloth, html("p", "nothing", message));
  }

  /** Applies a scale, and says whether the board then needs no scrolling. @param {number} scale */
  fits(scale) {
    this.cloth.style.setProperty("--scale", `${CARD_SCALES[scale]}px`);
    return this.cloth.offsetHeight <= this.element.clientHeight;
  }

  /** Takes the largest cards that fit without scrolling, and then draws the arrows between them. */
  arrange() {
    if (!this.table) return;
    this.cloth.querySelector(".arrows")?.remove();
    // Each try is a layout, so start from the last answer.
    const start = this.scale;
    while (!this.fits(this.scale) && this.scale < CARD_SCALES.length - 1) this.scale++;
    if (this.scale === start && this.fits(start))
      while (this.scale > 0 && this.fits(this.scale - 1)) this.scale--;
    this.fits(this.scale);
    fitNames(this.cloth);
    this.cloth.append(drawArrows(this.cloth, this.table));
  }
}
