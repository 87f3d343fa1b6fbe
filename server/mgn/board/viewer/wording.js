/** @import { Table } from "./table.js" */

/** @param {Table} table @param {Pair} mark */
export function markText(table, [key, value]) {
  if (key === "casts") return `cast ${value}×`;
  const words = key.replaceAll("-", " ");
  return value ? `${words} ${/^(P\d|#\d+)$/.test(value) ? table.name(value) : value}` : words;
}

/** @param {Table} table @param {Pair} counter */
export function counterText(table, [kind, count]) {
  const commander = /^commander-(\d+)$/.exec(kind);
  if (commander) return `${count} from ${table.name(`#${commander[1]}`)}`;
  return /^[+-]/.test(kind) ? `${kind}${count === "1" ? "" : ` ×${count}`}` : `${count} ${kind}`.trim();
}

/** The attributes and counters of a player, an ability or an object. @param {Table} table @param {{marks?: Pair[], counters?: Pair[]}} holder */
export function marksAndCounters(table, { marks = [], counters = [] }) {
  return [...counters.map((one) => counterText(table, one)), ...marks.map((one) => markText(table, one))];
}

/** @param {Look} look */
export function titleOf(look) {
  return look.name ?? (look.facedown ? "Face-down card" : look.token ? "Token" : "Hidden card");
}

/** All that the recording says of an object, in words. @param {Table} table @param {Look} look */
export function stateWords(table, look) {
  return [
    look.pt,
    look.front && `the card is ${look.front}`,
    look.token && "token",
    look.commander && "commander",
    look.facedown && "face down",
    look.tapped && "tapped",
    look.damage && `${look.damage} damage`,
    ...marksAndCounters(table, look),
    look.owner && `owned by ${table.name(look.owner)}`,
    look.attached && `attached to ${table.name(look.attached)}`,
    look.merged && `merged with ${table.name(look.merged)}`,
    look.exiledBy && `exiled by ${table.name(look.exiledBy)}`,
    look.attacks && `attacking ${table.name(look.attacks)}`,
    look.blocks && `blocking ${table.names(look.blocks)}`,
    look.text,
  ].flatMap((words) => (words ? [words] : []));
}

/** @param {number | null} turn */
export function turnTitle(turn) {
  return turn === null ? "No keyframe yet" : turn ? `Turn ${turn}` : "Pregame";
}

/** @param {number} seconds */
export function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
