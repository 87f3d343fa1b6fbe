import { drawPiles, drawSlot, drawStrip } from "./card.js";
import { classes, html } from "./dom.js";
import { icon } from "./icons.js";
import { emphasisOf } from "./piles.js";
import { marksAndCounters } from "./wording.js";
/** @import { Table } from "./table.js" */

const MOST_IN_ROW = 80;
const MOST_BACKS = 10;
const MOST_IN_LIST = 100;
const LISTED_ZONES = { command: "Command", graveyard: "Graveyard", exile: "Exile", sideboard: "Sideboard" };

/** @param {Table} table @param {PlayerLook} player */
function drawStanding(table, player) {
  const { scene } = table;
  const change = scene.lifeChanges[player.id];
  const clock = scene.clocks[player.id];
  const titles = scene.marks.filter(([, value]) => value === player.id);
  return html(
    "header",
    { class: classes("standing", table.targeted.has(player.id) && "targeted"), "data-anchor": player.id },
    html("h2", { title: player.name }, html("span", "seat-id", player.id), html("bdi", "", player.name)),
    html(
      "div",
      "vitals",
      html(
        "span",
        classes("life", table.emphasis(`${player.id} life`)),
        icon("heart"),
        html("span", "unseen", "Life "),
        html("b", "", String(player.life ?? "?")),
        scene.uncertain && player.life !== null && html("span", "doubt", "?"),
      ),
      Boolean(change) &&
        html(
          "span",
          change > 0 ? "delta gain" : "delta loss",
          `${change > 0 ? "+" : "−"}${Math.abs(change)}`,
        ),
    ),
    html(
      "div",
      "tags",
      clock && html("span", "tag clock", icon("clock"), html("span", "unseen", "Clock "), clock),
      scene.priority === player.id && html("span", "tag priority", "priority"),
      scene.winners?.includes(player.id) && html("span", "tag title", icon("crown"), "winner"),
      ...titles.map(([key]) =>
        html("span", classes("tag title", table.emphasis(`game ${key}`)), icon("crown"), key),
      ),
      ...marksAndCounters(table, player).map((text) =>
        html("span", classes("tag", table.emphasis(player.id)), text),
      ),
    ),
  );
}

/** @param {string} zone @param {string} title @param {number} count @param {HTMLElement[]} strips */
function drawZone(zone, title, count, strips) {
  return html(
    "div",
    { class: `zone ${zone}`, role: "group", "aria-label": title },
    html("h3", "", title, html("b", "", String(count))),
    strips.length > 0 && html("div", "strips", ...strips),
  );
}

/** @param {Table} table @param {PlayerLook} player */
function drawLibrary(table, player) {
  const [top, middle, bottom] = ["top", "library", "bottom"].map((zone) => table.zone(player.id, zone));
  /** @param {string} where @param {HTMLElement[]} strips */
  const part = (where, strips) => (strips.length ? [html("span", "where", where), ...strips] : []);
  const ordered = (player.top ?? []).map((id) => ({
    ids: [id],
    look: table.look(id),
    emphasis: emphasisOf(table, id),
  }));
  const known = middle.filter((id) => table.look(id).name || table.disputed.has(`#${id}`));
  return drawZone("library", "Library", top.length + middle.length + bottom.length, [
    ...part(
      "on top",
      ordered.map((pile) => drawStrip(table, pile)),
    ),
    ...part("somewhere", drawPiles(table, known, MOST_IN_LIST, drawStrip)),
    ...part("at the bottom", drawPiles(table, bottom, MOST_IN_LIST, drawStrip)),
  ]);
}

/** @param {Table} table @param {PlayerLook} player */
function drawZones(table, player) {
  const lists = Object.entries(LISTED_ZONES).map(([zone, title]) => {
    const ids = table.zone(player.id, zone);
    // What has just arrived must not be scrolled out of sight.
    const newestFirst = [
      ...ids.filter((id) => emphasisOf(table, id)),
      ...ids.filter((id) => !emphasisOf(table, id)),
    ];
    const isShown = ids.length > 0 || zone === "graveyard";
    return (
      isShown && drawZone(zone, title, ids.length, drawPiles(table, newestFirst, MOST_IN_LIST, drawStrip))
    );
  });
  return html("div", "zones", drawLibrary(table, player), ...lists);
}

/** @param {string} name @param {string} label @param {HTMLElement[]} children */
function drawRow(name, label, children) {
  return html("div", { class: `row ${name}`, role: "group", "aria-label": label }, ...children);
}

/** @param {Table} table @param {PlayerLook} player */
function drawHand(table, player) {
  const ids = table.zone(player.id, "hand");
  const hidden = ids.filter((id) => !table.look(id).name);
  const named = ids.filter((id) => table.look(id).name);
  const backs =
    hidden.length > MOST_BACKS
      ? drawPiles(table, hidden, MOST_BACKS, drawSlot)
      : hidden.map((id) =>
          drawSlot(table, { ids: [id], look: table.look(id), emphasis: emphasisOf(table, id) }),
        );
  const title = html("h3", "", "Hand", html("b", "", String(ids.length)));
  return drawRow("hand", "Hand", [title, ...drawPiles(table, named, MOST_IN_ROW, drawSlot), ...backs]);
}

/** @param {Table} table @param {PlayerLook} player */
export function drawSeat(table, player) {
  const permanents = table.zone(player.id, "battlefield");
  /** @param {(kind: string) => boolean} wanted */
  const slots = (wanted) =>
    drawPiles(
      table,
      permanents.filter((id) => wanted(table.kind(table.look(id)))),
      MOST_IN_ROW,
      drawSlot,
    );
  const isOut = player.marks?.some(([key]) => key === "out");
  return html(
    "section",
    {
      class: classes("seat", player.id, table.scene.active === player.id && "active", isOut && "out"),
      "aria-label": player.name,
    },
    html("div", "side", drawStanding(table, player), drawZones(table, player)),
    html(
      "div",
      "field",
      drawRow("permanents", "Creatures and other permanents", [
        ...slots((kind) => kind === "creature"),
        ...slots((kind) => kind !== "creature" && kind !== "land"),
      ]),
      drawRow(
        "lands",
        "Lands",
        slots((kind) => kind === "land"),
      ),
      drawHand(table, player),
    ),
  );
}
