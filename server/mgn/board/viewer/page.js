// The page of `mgn view`, which carries its own games.

import { html } from "./dom.js";
import { countUpTo, stepAt } from "./places.js";
import { Reel } from "./reel.js";
import { linkTo, Source } from "./source.js";
import { byCardName, Viewer } from "./viewer.js";

// Browsers refuse to change the address many times a second.
const ADDRESS_MILLISECONDS = 150;

/** @param {string} id */
function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

export function startPage() {
  /** @type {Recording} */
  const recording = embedded("recording");
  const { games } = recording;
  const cards = byCardName(recording.cards);
  const viewer = new Viewer(showLine);
  const source = new Source(recording);
  const title = html("h1", "");
  const about = html("span", "about");
  const link = html("a", { class: "permalink", title: "A link to this line" });
  const choice = html("select", { "aria-label": "Game", hidden: games.length < 2 && "" });
  const isOneMatch = games.every(
    ({ match }, index) => match === games[0].match && (!index || games[index].game !== games[0].game),
  );
  for (const { match, game } of games)
    choice.add(html("option", "", isOneMatch ? game : `${match} · ${game}`));
  let shown = { index: -1, reel: /** @type {Reel | null} */ (null) };
  let addressTimer = 0;

  /** @param {number} wanted */
  function showLine(wanted) {
    const index = Math.max(0, countUpTo(games, (game) => game.first, wanted) - 1);
    const game = games[index];
    const line = Math.max(game.first, Math.min(wanted, game.stop - 1, recording.lines.length - 1));
    const reel = (index === shown.index && shown.reel) || new Reel(embedded(`game-${index}`));
    shown = { index, reel };
    choice.selectedIndex = index;
    title.textContent = document.title = game.match;
    about.textContent = game.about;
    link.textContent = `Line ${line + 1}`;
    link.href = linkTo(line);
    const { timeline } = reel.data;
    const { scene, objects } = reel.frame(stepAt(timeline, line));
    viewer.show(scene, objects, cards, timeline);
    source.show(timeline, line, scene.problems);
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", linkTo(line)), ADDRESS_MILLISECONDS);
  }

  /** @param {number} line */
  function jumpTo(line) {
    viewer.controls.play(false);
    showLine(line);
  }

  const followAddress = () => jumpTo(Number(/^#L(\d+)$/i.exec(location.hash)?.[1] ?? 1) - 1);
  choice.addEventListener("input", () => jumpTo(games[choice.selectedIndex].first));
  addEventListener("popstate", followAddress);
  document.body.classList.add("page");
  document.body.append(
    html("header", "masthead", title, about, choice, link),
    viewer.element,
    source.element,
  );
  followAddress();
}
