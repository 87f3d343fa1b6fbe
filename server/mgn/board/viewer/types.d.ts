// The data that the engine sends. Lines count from 0; `at` counts a game's steps from 0.

/** A key and its value, which is empty for a flag. */
type Pair = [string, string];
/** The first and last of neighbouring numbers. */
type Span = [number, number];
/** `#12`, `P1` or `^12.2`. */
type Reference = string;

interface Look {
  zone: string;
  /** The controller, or else the owner. */
  holder: string;
  owner?: string;
  /** The face that it shows. */
  name?: string;
  /** The card's own name, where it shows another face. */
  front?: string;
  tapped?: true;
  facedown?: true;
  token?: true;
  commander?: true;
  pt?: string;
  text?: string;
  attached?: Reference;
  merged?: Reference;
  exiledBy?: Reference;
  marks?: Pair[];
  counters?: Pair[];
  attacks?: Reference;
  blocks?: Reference[];
  damage?: number;
}

interface CardFacts {
  name: string;
  kind?: string;
  colours?: string;
  cost?: string;
  type?: string;
  rules?: string[];
  pt?: string;
}

interface PlayerLook {
  id: string;
  name: string;
  life: number | null;
  marks?: Pair[];
  counters?: Pair[];
  /** The known top of the library, top first. */
  top?: number[];
}

/** A spell has `object`, and an ability `source`. */
interface StackEntry {
  controller: string;
  object?: number;
  source?: number | null;
  name?: string;
  text?: string;
  marks?: Pair[];
  counters?: Pair[];
  targets?: Reference[];
  moreTargets?: number;
}

interface EffectLook {
  text: string;
  id?: string;
  source?: Reference;
  affects?: Reference[];
  moreAffected?: number;
  until?: string;
}

interface Problem {
  line: number;
  severity: string;
  code: string;
  message: string;
}

interface Mismatch {
  subject: string;
  title: string;
  replayed: string;
  written: string;
}

interface Scene {
  line: number;
  /** Pieces of a sentence, each after its role. */
  caption: Pair[];
  perspective: string | null;
  turn: number | null;
  active: string | null;
  step: string | null;
  priority: string | null;
  uncertain: boolean;
  winners: string[] | null;
  clocks: Record<string, string>;
  marks: Pair[];
  players: PlayerLook[];
  /** The top of the stack, top first. */
  stack: StackEntry[];
  stackSize: number;
  effects: EffectLook[];
  effectCount: number;
  changed: Span[];
  /** What else the line changed: `P1`, `P1 life`, `e1`, `game monarch`, `pushed`, `passing effect`. */
  subjects: string[];
  lifeChanges: Record<string, number>;
  problems: Problem[];
  problemCount: number;
  mismatches: Mismatch[];
}

interface Frame extends Scene {
  objects: [number, number, Look][];
  cards: CardFacts[];
}

interface Mark {
  at: number;
  kind: "note" | "gap" | "error" | "warning";
  text: string;
}

interface Turn {
  at: number;
  number: number;
  active: string | null;
}

/** By player or `round`: each step at which the value changes, and the value. */
type Series = Record<string, [number, number][]>;

interface Timeline {
  first: number;
  stop: number;
  /** Each step's line. */
  lines: number[];
  turns: Turn[];
  life: Series;
  /** In seconds. */
  clocks: Series;
  marks: Mark[];
  uncertain: Span[];
  /** Steps, each with the objects that it changed. */
  changes: [number, Span[]][];
  /** Names, each with the kind of card that the game shows it to be. */
  kinds: Pair[];
}

/** What differs from the step before. Its numbers are places in `shared`; null is an object that is gone. */
interface Patch extends Partial<Omit<Scene, "players" | "stack" | "effects">> {
  players?: number[];
  stack?: number[];
  effects?: number[];
  objects?: [number, number, number | null][];
}

interface GameData {
  timeline: Timeline;
  shared: (Look & PlayerLook & StackEntry & EffectLook)[];
  patches: Patch[];
}

interface GameListing {
  match: string;
  game: string;
  about: string;
  first: number;
  stop: number;
}

interface Recording {
  games: GameListing[];
  cards: CardFacts[];
  lines: string[];
  /** A letter for each line: blank, tag, head, row or event. */
  lineKinds: string;
}

interface HostState {
  uri?: string;
  line?: number;
  frame?: Frame | null;
  timeline?: Timeline | null;
}

type HostMessage =
  { type: "frame"; frame: Frame | null; uri?: string } | { type: "timeline"; timeline: Timeline | null };

declare function acquireVsCodeApi(): {
  postMessage(message: { type: "ready" } | { type: "goToLine"; line: number }): void;
  getState(): HostState | undefined;
  setState(state: HostState): void;
};
