// The three puzzles that a player only poses and watches. `check` shows the input as it stands.

import type { Puzzle, Report } from "./common";

// Railroads

export type RailroadsInput = (
  { kind: "random"; width: number; height: number; trains: number; seed: number } | { kind: "file"; text: string }
) & {
  /** For `check` to judge, such as an answer's `report.answer`. */
  solution?: string;
};

/** A cell's index is `y * width + x`. */
export interface Network {
  report: Report;
  width: number;
  height: number;
  /** For each cell, the sum of its ports: 1 north, 2 east, 4 south and 8 west. */
  ports: number[];
  /** The cells whose tile was swapped. */
  swapped: number[];
  /** A route has every cell from the origin to the destination. A stranded train has none. Once the routes have
   * 300,000 cells in all, the rest are empty. */
  trains: { origin: number; destination: number; route: number[] | null }[];
  cost: number;
  /** No network costs less. Only a search has it. */
  bound: number | null;
  /** The world's own file, which `gridsmith railroads check` takes before `report.answer`. */
  world: string;
}

export type Railroads = Puzzle<RailroadsInput, Network, Network>;

// Refraction

/** As the options of `gridsmith refraction solve`. */
export interface RefractionInput {
  /** Facts for clingo. An `InputError` about them has a line. */
  mission: string;
  /** `null` is the mission's own. */
  width: number | null;
  /** A piece's cell, by its name. */
  pins: Record<string, number[]>;
  spacing: number;
  forbidsCrossings: boolean;
  forbidsExtraBeams: boolean;
  /** For `check` to judge, such as an answer's `report.answer`. */
  atoms?: string;
}

export interface Embedding {
  report: Report;
  dimensions: number;
  width: number;
  /** A cell has a step on each axis, from `firstStep` on, as in the atoms and the pins. */
  firstStep: number;
  pieces: {
    name: string;
    /** Such as "source", "bender" or "target". */
    type: string;
    /** `null` until it is laid out or pinned. */
    cell: number[] | null;
    ports: { axis: number; sign: 1 | -1; isOutput: boolean }[];
  }[];
  /** By index into `pieces`. Before a search, these are the mission's edges. */
  beams: { from: number; to: number; isMission: boolean }[];
}

export type Refraction = Puzzle<RefractionInput, Embedding, Embedding>;

// Tetris

export interface TetrisInput {
  /** Letters, or `null` for the contest's 10,000 pieces. */
  pieces: string | null;
  /** A record for `check` and `playback`, such as an answer's `report.answer`, or "". */
  record: string;
}

export interface Played {
  report: Report;
  /** 20 rows of 10 cells, the top first: "." or the letter of the piece that a cell came from. */
  board: string;
  /** How many pieces the game has. */
  pieces: number;
}

/** The game just before a piece locks. */
export interface Frame {
  /** As in `Played`, with the piece in lower case. */
  board: string;
  score: number;
  lines: number;
}

export interface Tetris extends Puzzle<TetrisInput, Played, Played> {
  /** A frame for each piece of the record, and one for the end. */
  playback(input: TetrisInput): Promise<Frame[]>;
}
