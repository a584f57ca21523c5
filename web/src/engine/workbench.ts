// The three puzzles in which a player paints parts on a grid.

import type { Figure, Limits, Plot, Puzzle, Report, Run, Watcher } from "./common";

/** The id of a tile with nothing on it. */
export const EMPTY = ".";

/** All that a player has entered. The tile at (x, y, level) has the index `(level * height + y) * width + x`. */
export interface Design<Options> {
  options: Options;
  /** A part's id or `EMPTY` for each tile of the board. An empty list stands for a blank board. */
  tiles: string[];
  /** The indices of the tiles that a search leaves as they are. */
  locked: number[];
}

export interface Part {
  /** IC2's two-letter tag, or the part's symbol. */
  id: string;
  name: string;
  /** What it does, to choose an icon and a group: an `Ic2Role`, a `ReactorRole`, or its name in a rules file. */
  role: string;
  /** As in CSS. */
  colour: string;
  /** In quarter turns clockwise, if it has a symbol for each way that it can face. */
  facing: number | null;
  /** Whether the pack, the save or the rules offer it by default. */
  isOffered: boolean;
  numbers: Figure[];
}

export interface Ground {
  /** Such as "grass", "water" or "blocked". */
  name: string;
  colour: string;
  isBuildable: boolean;
}

export interface Board {
  title: string;
  width: number;
  height: number;
  levels: number;
  grounds: Ground[];
  /** For each tile, an index into `grounds`. */
  ground: number[];
  /** Without `EMPTY`. */
  palette: Part[];
}

export interface Checked {
  report: Report;
  /** For each tile, its load from 0 to 1. */
  loads: (number | null)[];
  /** For each tile, its own figures, such as the heat that it vents. */
  details: Figure[][];
  /** The tiles that fail, are at fault or do nothing. */
  alarms: number[];
  parts: { id: string; name: string; count: number }[];
  /** IC2's heat. */
  plots: Plot[];
}

/** A search's answer. To take it, make `design` the player's; `check` then gives its loads. */
export interface Answer<Options> {
  report: Report;
  /** `null` if nothing was found. */
  design: Design<Options> | null;
}

/** A text to show, copy or download. */
export interface Export {
  /** Such as "Code", "Save" or "List of parts". The first export is the one that goes back into the game. */
  name: string;
  fileName: string;
  text: string;
  /** Why the text is empty, such as a save that cannot pay for its changes. */
  refusal: string | null;
}

export interface Workbench<Options, OwnBoard extends Board, OwnChecked extends Checked = Checked> extends Puzzle<
  Design<Options>,
  OwnChecked,
  Answer<Options>
> {
  /** Reads whatever was pasted or dropped. What the text does not say stays as in `current`. */
  open(text: string, current: Design<Options>): Promise<{ design: Design<Options>; warnings: string[] }>;
  /** The grid, the palette and the choices. Ask again when an option changes. */
  board(options: Options): Promise<OwnBoard>;
  exports(design: Design<Options>): Promise<Export[]>;
}

// IC2

export type Ic2Role =
  "rod" | "reflector" | "vent" | "component-vent" | "coolant" | "condensator" | "exchanger" | "plating" | "breeder";

/** As the options of `gridsmith ic2 solve`. */
export interface Ic2Options {
  pack: "ic2" | "gt5" | "gtnh";
  /** The text of a TOML file that changes the pack's numbers, or "". */
  numbers: string;
  /** `null` is the pack's default. */
  rules: "planner" | "game" | null;
  goal: "output" | "efficiency" | "cheapest" | "burn" | "breed";
  /** The least output. "cheapest" needs it. */
  atLeast: number | null;
  /** From 3 to 9. The board is always 9 wide, with the other columns blocked. */
  columns: number;
  isFluid: boolean;
  regime: "always-on" | "pulsed" | "swapped";
  isHeatNeutral: boolean;
  /** Names from `Ic2Board.fuels`. With none, those on the grid, or else uranium. */
  fuels: string[];
  hasOneKindOfRod: boolean;
  hasNoRunningCost: boolean;
  /** In percent. */
  maxHull: number | null;
  /** The most of a part, by its id. 0 forbids it. */
  own: Record<string, number>;
  /** The heat at which the hull starts. */
  hullHeat: number;
  /** Set by `open` and by answers: a code that holds the clock and the slots' settings, or "". */
  settings: string;
}

export interface Ic2Board extends Board {
  fuels: string[];
}

export interface Ic2 extends Workbench<Ic2Options, Ic2Board> {
  /**
   * The command's whole report: `check` with the other set of rules, and the planner's run until the fuel is spent. It
   * can take seconds, and the next `check` takes its place.
   */
  checkFully(design: Design<Ic2Options>): Promise<Checked | null>;
}

// Reactor Idle

export type ReactorRole =
  | "cell"
  | "turbine"
  | "generator"
  | "heat-pipe"
  | "inlet"
  | "outlet"
  | "isolation"
  | "sink"
  | "boiler-house"
  | "shore-pump"
  | "ground-pump"
  | "water-pipe"
  | "circulator"
  | "battery"
  | "building";

export type ReactorSource =
  { kind: "built-in"; name: string } | { kind: "scenario"; text: string } | { kind: "save"; text: string; map: string };

/** As the options of `gridsmith reactor solve`. */
export interface ReactorOptions {
  source: ReactorSource;
  goal: "power" | "profit" | "research";
  sell: "offices" | "hand";
  /** The ids of parts not to build. */
  without: string[];
  /** Other levels to try, by the upgrade's id. */
  levels: Record<string, number>;
  /** Both count from the design's tiles. */
  maxChanges: number | null;
  budget: number | null;
}

export interface ReactorBoard extends Board {
  /** The maps that the save owns. */
  maps: string[];
  /** Those that bear on the parts offered, with the source's own levels. */
  upgrades: { id: string; level: number }[];
}

export interface Advice {
  map: string;
  /** The new levels, by the upgrade's id. */
  buy: Record<string, number>;
  price: number;
  profit: number;
  paybackTicks: number;
  sentence: string;
  /** That map with those levels, and the layout to build. */
  design: Design<ReactorOptions>;
}

export interface Advised {
  report: Report;
  /** The best first. */
  advice: Advice[];
}

export interface Reactor extends Workbench<ReactorOptions, ReactorBoard> {
  /** Another of the save's maps, as it is built there. `open` and this lock the save's buildings. */
  onMap(design: Design<ReactorOptions>, map: string): Promise<Design<ReactorOptions>>;
  /** The same design with a short scenario in place of a save, to put in a link. */
  withoutSave(design: Design<ReactorOptions>): Promise<Design<ReactorOptions>>;
  /** Which upgrades to buy next. It needs a save. */
  advise(design: Design<ReactorOptions>, limits?: Limits, watcher?: Watcher<Advised>): Run<Advised>;
}

// Rules files

/** As the options of `gridsmith game solve`. */
export interface GameOptions {
  /** A built-in game's name, or a rules file's text. An `InputError` about that has a line and a column. */
  rules: { builtIn: string } | { text: string };
  /** `null` is the file's own. It counts only without a map. */
  size: [width: number, height: number, levels: number] | null;
  /** One of `GameBoard.maps`, or rows of symbols. */
  map: string | null;
  /** Numbers for constants, and choices for presets. */
  set: Record<string, string>;
  goal: string | null;
  /** The most of a part, by its id. 0 forbids it. */
  own: Record<string, number>;
  mirrors: ("x" | "y" | "z")[];
  /** One of `GameBoard.values`, to show as each tile's load. */
  shownValue: string | null;
}

export interface GameBoard extends Board {
  /** The rules file, for the editor. */
  text: string;
  about: string;
  hasLevels: boolean;
  goals: string[];
  maps: string[];
  values: string[];
  constants: { name: string; value: number }[];
  presets: { name: string; choices: string[]; choice: string }[];
}

export type Game = Workbench<GameOptions, GameBoard>;
