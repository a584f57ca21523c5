// Which glyph each part has. A part that is not named here gets its role's, or its symbol in large.
import type { Part } from "../engine";
import type { Look } from "./Chip";
import type { Glyph } from "./glyphs";

type Glyphs = ReadonlyMap<string, Glyph>;

const glyphs = (byName: Record<string, Glyph>): Glyphs => new Map(Object.entries(byName));

const IC2_PARTS = glyphs({
  CO: "core",
  TR: "thickReflector",
  IR: "gem",
  AV: "advancedVent",
  RV: "reactorVent",
  OV: "overclockedVent",
  AX: "advancedExchanger",
  RX: "reactorExchanger",
  CX: "componentExchanger",
  HP: "heatPlating",
  CP: "shield",
});

const IC2_ROLES = glyphs({
  rod: "rod1",
  reflector: "reflector",
  vent: "vent",
  "component-vent": "componentVent",
  coolant: "coolant1",
  condensator: "condensator",
  exchanger: "exchanger",
  plating: "plating",
  breeder: "breeder",
});

/** By the role and the digit of the tag. */
const IC2_SIZES = glyphs({ rod2: "rod2", rod4: "rod4", coolant3: "coolant3", coolant6: "coolant6" });

export function ic2Look({ id, role, colour }: Part): Look {
  return { colour, tag: id, glyph: IC2_PARTS.get(id) ?? IC2_SIZES.get(role + id.slice(1)) ?? IC2_ROLES.get(role) };
}

const REACTOR_PARTS = glyphs({
  s: "sun",
  c: "coal",
  g: "flame",
  Z: "bank",
  R: "research",
  T: "research",
  U: "research",
});

const REACTOR_ROLES = glyphs({
  cell: "atom",
  turbine: "turbine",
  generator: "bolt",
  "heat-pipe": "pipe",
  inlet: "inlet",
  outlet: "outlet",
  isolation: "bricks",
  sink: "fins",
  "boiler-house": "boiler",
  "shore-pump": "drop",
  "ground-pump": "well",
  "water-pipe": "waves",
  circulator: "circulator",
  battery: "battery",
  building: "office",
});

/** Parts that share a glyph are tagged with their tier, or with the start of their name. */
export function reactorLook({ id, name, role, colour }: Part): Look {
  const glyph = REACTOR_PARTS.get(id) ?? REACTOR_ROLES.get(role);
  const tag = glyph === "atom" ? name.slice(0, 2) + (id === "t" ? "n" : "") : /\d+$/.exec(name)?.[0];
  return { colour, glyph, tag };
}

/** By the first word of a part's name in a rules file. */
const GAME_WORDS = glyphs({
  cell: "core",
  moderator: "bricks",
  water: "drop",
  cane: "cane",
  factory: "factory",
  generator: "bolt",
  boiler: "boiler",
  amplifier: "sun",
  distributor: "pipe",
  pipe: "pipe",
  battery: "battery",
  box: "box",
  knight: "knight",
  donut: "ring",
  wall: "wall",
  arrow: "arrow",
});

export function gameLook({ id, role, colour, facing }: Part): Look {
  const glyph = GAME_WORDS.get(role.split("_")[0]!) ?? (facing === null ? undefined : "arrow");
  return { colour, glyph, tag: id, turns: facing ?? 0, isInverted: role.endsWith("_production") };
}

const PIECES = new Map<string, Look>([
  ["source", { glyph: "sun", colour: "#f7d060" }],
  ["target", { glyph: "target", colour: "#86dc6e" }],
  ["bender", { glyph: "mirror", colour: "#8cbcf5" }],
  ["splitter", { glyph: "split", colour: "#f5a662" }],
  ["combiner", { glyph: "join", colour: "#d4b8f0" }],
  ["blocker", { glyph: "bricks", colour: "#b8bcc2" }],
]);

/** A piece of Refraction. */
export function pieceLook(type: string): Look {
  return PIECES.get(type.replace(/\d+$/, "")) ?? { glyph: "box", colour: "#9ce0d8" };
}
