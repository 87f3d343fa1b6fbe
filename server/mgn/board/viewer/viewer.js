import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { html } from "./dom.js";
import { lastChange, remarksBefore, stepAt } from "./places.js";
import { Table } from "./table.js";

/** The board and its controls, wherever the frames come from. */
export class Viewer {
  /** @type {Map<string, string>} */
  kinds = new Map();
  /** @type {Timeline | null} */
  timeline = null;

  /** @param {(line: number) => void} goToLine Asks for that line's frame. */
  constructor(goToLine) {
    this.controls = new Controls(goToLine);
    this.board = new Board((ids) => {
      const at = this.timeline && lastChange(this.timeline, ids, this.controls.at);
      if (typeof at === "number") this.controls.seek(at);
    });
    this.announcer = html("p", { class: "unseen", role: "status" });
    this.element = html("div", "viewer", this.board.element, this.controls.element, this.announcer);
  }

  /** @param {Scene} scene @param {Map<number, Look>} objects @param {Map<string, CardFacts>} cards @param {Timeline | null} timeline */
  show(scene, objects, cards, timeline) {
    if (timeline !== this.timeline) {
      this.timeline = timeline;
      this.kinds = new Map(timeline?.kinds);
      this.controls.setTimeline(timeline);
    }
    const at = timeline ? stepAt(timeline, scene.line) : 0;
    this.controls.showPlace(at, scene);
    this.board.show(
      new Table(scene, objects, cards, this.kinds),
      timeline ? remarksBefore(timeline, at) : [],
    );
    const caption = this.board.cloth.querySelectorAll(".caption > :not(.as-time)");
    this.announcer.textContent = [...caption].map((piece) => piece.textContent).join("");
  }

  /** @param {string} message */
  showNothing(message) {
    this.timeline = null;
    this.controls.setTimeline(null);
    this.board.showNothing(message);
  }
}

/** @param {CardFacts[]} cards */
export function byCardName(cards) {
  return new Map(cards.map((card) => [card.name, card]));
}
