// Format 1 of each puzzle's work. A link leaves out what has its default, so a default here must never change,
// and a new key needs one.
import * as v from "valibot";
import type { Draft } from "./draft";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const flag = v.optional(v.boolean(), false);
const text = v.optional(v.string(), "");
const orNull = <S extends v.GenericSchema>(schema: S) => v.optional(v.nullable(schema), null);
const list = <S extends v.GenericSchema>(schema: S) => v.optional(v.array(schema), () => []);
const counts = v.optional(v.record(v.string(), count), () => ({}));
const size = v.tuple([count, count, count]);

export const IC2_OPTIONS = v.object({
  pack: v.optional(v.picklist(["ic2", "gt5", "gtnh"]), "ic2"),
  numbers: text,
  rules: orNull(v.picklist(["planner", "game"])),
  goal: v.optional(v.picklist(["output", "efficiency", "cheapest", "burn", "breed"]), "output"),
  atLeast: orNull(v.number()),
  columns: v.optional(count, 9),
  isFluid: flag,
  regime: v.optional(v.picklist(["always-on", "pulsed", "swapped"]), "always-on"),
  isHeatNeutral: flag,
  fuels: list(v.string()),
  hasOneKindOfRod: flag,
  hasNoRunningCost: flag,
  maxHull: orNull(v.number()),
  own: counts,
  hullHeat: v.optional(v.number(), 0),
  settings: text,
});

export const REACTOR_OPTIONS = v.object({
  source: v.variant("kind", [
    v.object({ kind: v.literal("built-in"), name: v.string() }),
    v.object({ kind: v.literal("scenario"), text: v.string() }),
    v.object({ kind: v.literal("save"), text: v.string(), map: v.string() }),
  ]),
  goal: v.optional(v.picklist(["power", "profit", "research"]), "power"),
  sell: v.optional(v.picklist(["offices", "hand"]), "offices"),
  without: list(v.string()),
  levels: counts,
  maxChanges: orNull(count),
  budget: orNull(v.number()),
});

export const GAME_OPTIONS = v.object({
  rules: v.union([v.object({ builtIn: v.string() }), v.object({ text: v.string() })]),
  size: orNull(size),
  map: orNull(v.string()),
  set: v.optional(v.record(v.string(), v.string()), () => ({})),
  goal: orNull(v.string()),
  own: counts,
  mirrors: list(v.picklist(["x", "y", "z"])),
  shownValue: orNull(v.string()),
});

export type OptionsSchema<Options> = v.GenericSchema<unknown, Options> & { entries: v.ObjectEntries };

export const draftSchema = <Options>(options: OptionsSchema<Options>) =>
  v.object({ options, tiles: list(v.string()), locked: list(count), paintedOn: orNull(size) }) as v.GenericSchema<
    unknown,
    Draft<Options>
  >;

export const RAILROADS = v.variant("kind", [
  v.object({ kind: v.literal("random"), width: count, height: count, trains: count, seed: count, solution: text }),
  v.object({ kind: v.literal("file"), text: v.string(), solution: text }),
]);

export const REFRACTION = v.object({
  mission: v.string(),
  width: orNull(count),
  pins: v.optional(v.record(v.string(), v.array(v.number())), () => ({})),
  spacing: v.optional(count, 1),
  forbidsCrossings: flag,
  forbidsExtraBeams: flag,
  atoms: text,
});

export const TETRIS = v.object({ pieces: orNull(v.string()), record: text });

/** `value` without the keys that `schema` would fill in. */
export function withoutDefaults(schema: { entries: v.ObjectEntries }, value: object): object {
  const defaults: Record<string, unknown> = v.getDefaults(v.object(schema.entries));
  return Object.fromEntries(
    Object.entries(value).filter(([key, own]) => JSON.stringify(own) !== JSON.stringify(defaults[key])),
  );
}
