import type { FunctionComponent } from "preact";
import type { PuzzleName } from "../engine";
import type { Look } from "../icons/Chip";
import type { Search } from "../store/search";
import type { Work } from "../store/work";
import * as game from "./game";
import * as ic2 from "./ic2";
import * as railroads from "./railroads";
import * as reactor from "./reactor";
import * as refraction from "./refraction";
import * as tetris from "./tetris";

export interface Tab {
  name: PuzzleName;
  label: string;
  heading: string;
  look: Look;
  state: { work: Pick<Work<unknown>, "present" | "notice">; search: Search; load(link: string | null): Promise<void> };
  /** Drawn only once the work has loaded. */
  View: FunctionComponent;
}

export const TABS: [Tab, ...Tab[]] = [
  {
    name: "ic2",
    label: "IC2",
    heading: "IC2 reactor planner and solver",
    look: { glyph: "rod4", colour: "#86dc6e" },
    ...ic2,
  },
  {
    name: "reactor",
    label: "Reactor Idle",
    heading: "Reactor Idle layouts from your save",
    look: { glyph: "bolt", colour: "#f5d75e" },
    ...reactor,
  },
  {
    name: "game",
    label: "Any game",
    heading: "NuclearCraft, or any game's rules",
    look: { glyph: "factory", colour: "#f5a662" },
    ...game,
  },
  {
    name: "railroads",
    label: "Railroads",
    heading: "The cheapest railroad network",
    look: { glyph: "train", colour: "#8cbcf5" },
    ...railroads,
  },
  {
    name: "refraction",
    label: "Refraction",
    heading: "Refraction levels from a mission",
    look: { glyph: "mirror", colour: "#f08c8c" },
    ...refraction,
  },
  {
    name: "tetris",
    label: "Tetris",
    heading: "Contest Tetris, solved and replayed",
    look: { glyph: "tetromino", colour: "#d4b8f0" },
    ...tetris,
  },
];
