// Moving through a game: the buttons, the keys, the scrubber and playing.

import { fill, html, targetWith } from "./dom.js";
import { icon } from "./icons.js";
import { turnAt } from "./places.js";
import { across, distinctMarks, drawPlots } from "./plots.js";
import { turnTitle } from "./wording.js";

const EVENTFUL_MILLISECONDS = 1000;
const QUIET_MILLISECONDS = 300;

/** @param {string} label @param {string} keys @param {string} sign @param {() => void} act */
function controlButton(label, keys, sign, act) {
  const attributes = {
    type: "button",
    "aria-label": label,
    "aria-keyshortcuts": keys,
    title: `${label} (${keys})`,
  };
  const button = html("button", attributes, icon(sign));
  button.addEventListener("click", act);
  return button;
}

export class Controls {
  /** @type {Timeline | null} */
  timeline = null;
  at = 0;
  isPlaying = false;
  isEventful = false;
  timer = 0;

  /** @param {(line: number) => void} goToLine */
  constructor(goToLine) {
    this.goToLine = goToLine;
    this.playButton = controlButton("Play", "Space", "play", () => this.play(!this.isPlaying));
    this.playButton.className = "play";
    this.turns = html("select", { "aria-label": "Go to turn" });
    this.marks = html("select", { "aria-label": "Go to a gap, problem or note" });
    this.scrubber = html("input", { type: "range", min: 0, "aria-label": "Position in the game" });
    this.plots = html("div", "plots");
    this.playhead = html("span", "playhead");
    this.element = html(
      "nav",
      { class: "controls", "aria-label": "Timeline", hidden: "" },
      html(
        "div",
        "transport",
        html(
          "div",
          "buttons",
          controlButton("Previous turn", "PageUp", "previousTurn", () => this.stepTurn(-1)),
          controlButton("Previous event", "ArrowLeft", "previous", () => this.seek(this.at - 1)),
          this.playButton,
          controlButton("Next event", "ArrowRight", "next", () => this.seek(this.at + 1)),
          controlButton("Next turn", "PageDown", "nextTurn", () => this.stepTurn(1)),
        ),
        html("div", "jumps", this.turns, this.marks),
      ),
      html("div", "track", this.plots, this.playhead, this.scrubber),
    );
    for (const input of [this.turns, this.marks, this.scrubber]) {
      input.addEventListener("input", () => this.seek(Number(input.value)));
    }
    this.plots.addEventListener("click", (event) =>
      this.seek(Number(targetWith(event, "data-at")?.dataset.at ?? this.at)),
    );
    addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {Timeline | null} timeline */
  setTimeline(timeline) {
    this.timeline = timeline;
    this.element.hidden = !timeline;
    if (!timeline) return this.play(false);
    this.scrubber.max = String(timeline.lines.length - 1);
    fill(this.plots, ...drawPlots(timeline));
    this.turns.replaceChildren();
    for (const { at, number, active } of timeline.turns) {
      this.turns.add(html("option", { value: at }, turnTitle(number), active && ` · ${active}`));
    }
    const marks = distinctMarks(timeline).map(({ at, kind, text }) =>
      html("option", { value: at }, `Line ${timeline.lines[at] + 1}, ${kind}: ${text.slice(0, 70)}`),
    );
    fill(this.marks, html("option", { value: "", disabled: "" }, "Marks"), ...marks);
    this.marks.hidden = !marks.length;
  }

  /** @param {number} at @param {Scene} scene */
  showPlace(at, scene) {
    if (!this.timeline) return;
    this.at = at;
    this.isEventful =
      scene.changed.length + scene.subjects.length > 0 || scene.caption.some(([role]) => role === "quote");
    this.scrubber.value = String(at);
    this.scrubber.ariaValueText = `${turnTitle(scene.turn)}, line ${scene.line + 1}`;
    this.playhead.style.left = `${across(this.timeline, at)}%`;
    this.turns.selectedIndex = turnAt(this.timeline, at);
    this.marks.value = String(at);
    if (this.marks.selectedIndex < 0) this.marks.selectedIndex = 0;
  }

  /** @param {number} at */
  moveTo(at) {
    if (!this.timeline) return;
    this.at = Math.max(0, Math.min(at, this.timeline.lines.length - 1));
    this.goToLine(this.timeline.lines[this.at]);
  }

  /** A move by the user, which ends playing. @param {number} at */
  seek(at) {
    this.play(false);
    this.moveTo(at);
  }

  /** Back goes to the start of this turn first. @param {1 | -1} direction */
  stepTurn(direction) {
    if (!this.timeline) return;
    const index = direction > 0 ? turnAt(this.timeline, this.at) + 1 : turnAt(this.timeline, this.at - 1);
    this.seek(this.timeline.turns[index]?.at ?? direction * Infinity);
  }

  get isAtEnd() {
    return this.at >= (this.timeline?.lines.length ?? 0) - 1;
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    if (isPlaying === this.isPlaying) return;
    this.isPlaying = isPlaying;
    clearTimeout(this.timer);
    this.playButton.ariaLabel = isPlaying ? "Pause" : "Play";
    this.playButton.title = `${this.playButton.ariaLabel} (Space)`;
    fill(this.playButton, icon(isPlaying ? "pause" : "play"));
    if (isPlaying) this.playFrom(this.isAtEnd ? 0 : this.at + 1);
  }

  /** @param {number} at */
  playFrom(at) {
    this.moveTo(at);
    if (this.isAtEnd) return this.play(false);
    // A host sends the frame a moment later, so only then is it known how long it deserves.
    this.timer = setTimeout(() => {
      const rest = this.isEventful ? EVENTFUL_MILLISECONDS - QUIET_MILLISECONDS : 0;
      this.timer = setTimeout(() => this.playFrom(this.at + 1), rest);
    }, QUIET_MILLISECONDS);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target, shiftKey } = event;
    if (event.ctrlKey || event.altKey || event.metaKey || target instanceof HTMLSelectElement) return;
    if (key === " " && target instanceof HTMLButtonElement) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => (shiftKey ? this.stepTurn(-1) : this.seek(this.at - 1)),
      ArrowRight: () => (shiftKey ? this.stepTurn(1) : this.seek(this.at + 1)),
      PageUp: () => this.stepTurn(-1),
      PageDown: () => this.stepTurn(1),
      Home: () => this.seek(0),
      End: () => this.seek(Infinity),
      " ": () => this.play(!this.isPlaying),
    };
    if (actions[key]) event.preventDefault();
    actions[key]?.();
  }
}
