import { svg } from "./dom.js";
import { objectId } from "./table.js";
/** @import { Table } from "./table.js" */

const MOST_ARROWS = 40;

/** @param {HTMLElement} board @param {Reference} reference */
function anchorOf(board, reference) {
  const ability = /^\^(\d*)(?:\.(\d+))?$/.exec(reference);
  if (!ability) return board.querySelector(`[data-anchor="${CSS.escape(reference)}"]`);
  const selector = ability[1] ? `[data-source="${ability[1]}"]` : "[data-source]";
  return board.querySelectorAll(selector)[Number(ability[2] ?? 1) - 1];
}

/** Where the line from a box's centre to a point leaves the box. @param {DOMRect} box @param {DOMRect} towards */
function edgeOf(box, towards) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const [dx, dy] = [towards.x + towards.width / 2 - x, towards.y + towards.height / 2 - y];
  const share = Math.min(box.width / 2 / Math.abs(dx), box.height / 2 / Math.abs(dy), 0.5);
  return { x: x + dx * share, y: y + dy * share };
}

/** @param {string} kind @param {DOMRect} from @param {DOMRect} to @param {DOMRect} origin */
function drawArrow(kind, from, to, origin) {
  const [start, end] = [edgeOf(from, to), edgeOf(to, from)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const bend = Math.min(length / 8, 28);
  const tilt = (Math.atan2(bend, length / 2) * 180) / Math.PI;
  return svg(
    "g",
    { class: `arrow ${kind}`, transform: `translate(${start.x - origin.x} ${start.y - origin.y}) rotate(${angle})` },
    svg("path", { class: "shaft", d: `M0 0Q${length / 2} ${-bend} ${length - 6} -1` }),
    svg("path", { d: "M0 0l-13 -6.5v13z", transform: `translate(${length} 0) rotate(${tilt})` }),
  );
}

/** Targets, blocks, and the attacks whose defender is not plain. @param {HTMLElement} board @param {Table} table */
export function drawArrows(board, table) {
  /** @type {[string, Element, Reference][]} */
  const links = [];
  board.querySelectorAll(".entry").forEach((element, depth) => {
    for (const target of table.scene.stack[depth].targets ?? []) links.push(["target", element, target]);
  });
  for (const element of board.querySelectorAll(".attacking, .blocking")) {
    const { attacks, blocks = [] } = table.look(objectId(element.getAttribute("data-anchor") ?? ""));
    if (attacks && (table.scene.players.length > 2 || attacks.startsWith("#"))) links.push(["attack", element, attacks]);
    for (const attacker of blocks) links.push(["block", element, attacker]);
  }
  const origin = board.getBoundingClientRect();
  const arrows = links.slice(0, MOST_ARROWS).map(([kind, element, reference]) => {
    const end = anchorOf(board, reference);
    return end && end !== element && drawArrow(kind, element.getBoundingClientRect(), end.getBoundingClientRect(), origin);
  });
  return svg("svg", { class: "arrows", "aria-hidden": "true" }, ...arrows);
}
