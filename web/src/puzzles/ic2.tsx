import { signal } from "@preact/signals";
import { ic2, type Design, type Ic2Board, type Ic2Options } from "../engine";
import { ic2Look } from "../icons/looks";
import { Bench } from "../store/bench";
import { withItem } from "../store/edits";
import { replies } from "../store/replies";
import { IC2_OPTIONS } from "../store/schemas";
import { Refusal } from "../ui/Columns";
import { Button, Card, Fold, NumberField, Select, Tick, type Choices } from "../ui/controls";
import { Editor } from "../ui/Editor";
import { Sentences } from "../ui/Verdict";
import { counted, spoken } from "../ui/wording";
import { Kit } from "../workbench/kit";
import { Owned } from "../workbench/Owned";
import { Workbench } from "../workbench/Workbench";

/** The command's names of parts are for typing, and have hyphens for spaces. */
async function boardInWords(options: Ic2Options): Promise<Ic2Board> {
  const board = await ic2.board(options);
  return { ...board, palette: board.palette.map((part) => ({ ...part, name: inWords(part.name) })) };
}

const inWords = (name: string) => spoken(name.replace(/\b(mox|rsh|lzh|gtnh)\b/g, (letters) => letters.toUpperCase()));

export const state = new Bench("ic2", { ...ic2, board: boardInWords }, IC2_OPTIONS);

const kit = new Kit(
  ic2Look,
  { yes: "Stable", no: "Fails", unknown: "Unproved" },
  {
    Fuel: ["rod", "breeder"],
    Reflectors: ["reflector"],
    Vents: ["vent", "component-vent"],
    Exchangers: ["exchanger"],
    Coolant: ["coolant", "condensator"],
    Plating: ["plating"],
  },
);

const PACKS: Choices<Ic2Options["pack"]> = [
  ["ic2", "Plain IC2"],
  ["gt5", "GregTech 5"],
  ["gtnh", "GTNH"],
];
const GOALS: Choices<Ic2Options["goal"]> = [
  ["output", "Most output"],
  ["efficiency", "Most for each fuel cell"],
  ["cheapest", "Cheapest to build"],
  ["burn", "Burn the most fuel"],
  ["breed", "Breed the most rods"],
];
const REGIMES: Choices<Ic2Options["regime"]> = [
  ["always-on", "Always on"],
  ["pulsed", "Pulsed by a clock"],
  ["swapped", "Coolant swapped"],
];
const RULES: Choices<Ic2Options["rules"]> = [
  [null, "The pack's default"],
  ["planner", "The planner's"],
  ["game", "The game's"],
];
const CHAMBERS: Choices<number> = [3, 4, 5, 6, 7, 8, 9].map((columns) => [
  columns,
  `${columns - 3} (${columns} columns)`,
]);

const needsLeast = (goal: Ic2Options["goal"]) => goal === "efficiency" || goal === "cheapest";

function Setup() {
  const { options } = state.work.present.value!;
  const board = state.posed.value?.board;
  const set = (change: Partial<Ic2Options>) => state.setOptions(change);
  // Without a least output, the cheapest reactor is a single rod.
  const output = state.report.value?.figures.find(({ name }) => name === "Output")?.value;
  const chooseGoal = (goal: Ic2Options["goal"]) =>
    set({ goal, atLeast: needsLeast(goal) ? (options.atLeast ?? (output ? Math.floor(output) : null)) : null });
  return (
    <Card title="Your reactor">
      <div class="fields">
        <Select label="Pack" value={options.pack} choices={PACKS} onChange={(pack) => set({ pack })} />
        <Select label="Goal" value={options.goal} choices={GOALS} onChange={chooseGoal} />
        {(needsLeast(options.goal) || options.atLeast !== null) && (
          <NumberField
            label={`Least output, in ${options.isFluid ? "HU/t" : "EU/t"}`}
            hasFractions
            value={options.atLeast}
            onChange={(atLeast) => set({ atLeast })}
          />
        )}
        <Select label="Chambers" value={options.columns} choices={CHAMBERS} onChange={(columns) => set({ columns })} />
        <Select label="Running" value={options.regime} choices={REGIMES} onChange={(regime) => set({ regime })} />
      </div>
      <Tick label="Fluid reactor" value={options.isFluid} onChange={(isFluid) => set({ isFluid })} />
      {board && (
        <Fold title="Fuels" note={options.fuels.length ? counted(options.fuels.length, "fuel") : "as on the grid"}>
          {board.fuels.map((fuel) => (
            <Tick
              label={inWords(fuel)}
              value={options.fuels.includes(fuel)}
              onChange={(isIn) => set({ fuels: withItem(options.fuels, fuel, isIn) })}
            />
          ))}
          <p class="hint">With none ticked, a search uses the fuels on the grid, or else uranium.</p>
        </Fold>
      )}
      {board && <Owned board={board} kit={kit} own={options.own} onChange={(own) => set({ own })} />}
      <Fold title="Limits and heat">
        <Tick
          label="One kind of rod"
          value={options.hasOneKindOfRod}
          onChange={(hasOneKindOfRod) => set({ hasOneKindOfRod })}
        />
        <Tick
          label="No parts that wear out"
          value={options.hasNoRunningCost}
          onChange={(hasNoRunningCost) => set({ hasNoRunningCost })}
        />
        <Tick label="Heat neutral" value={options.isHeatNeutral} onChange={(isHeatNeutral) => set({ isHeatNeutral })} />
        <NumberField
          label="Hottest hull, in percent"
          hasFractions
          blank="default"
          value={options.maxHull}
          onChange={(maxHull) => set({ maxHull })}
        />
        <NumberField
          label="Hull's heat at the start"
          value={options.hullHeat}
          onChange={(heat) => set({ hullHeat: heat ?? 0 })}
        />
        <Select label="Rules" value={options.rules} choices={RULES} onChange={(rules) => set({ rules })} />
      </Fold>
      <Fold title="Your pack's numbers" note={options.numbers.trim() ? "changed" : undefined}>
        <p class="hint">
          Changes in TOML, such as <code>energy_factor = 1.3</code>.
        </p>
        <Editor
          label="Your pack's numbers"
          comment="#"
          text={options.numbers}
          error={options.numbers ? state.error.value : null}
          onChange={(numbers) => state.setOptions({ numbers }, "typing")}
        />
      </Fold>
    </Card>
  );
}

/** The design whose full check has been asked for. */
const asked = signal<Design<Ic2Options> | null>(null);
const fullCheck = replies(asked, (design) => ic2.checkFully(design));

/** It can take seconds, so it is not made after every edit. */
function FullCheck() {
  const design = state.posed.value?.design;
  const quick = state.checked.value?.report;
  if (!design || !quick) return null;
  const said = new Set([...quick.sentences, ...quick.warnings]);
  const reply = fullCheck.value?.question === design ? fullCheck.value : null;
  return (
    <Card title="The planner's run">
      {reply?.value ? (
        <Sentences
          sentences={[...reply.value.report.sentences, ...reply.value.report.warnings].filter(
            (sentence) => !said.has(sentence),
          )}
        />
      ) : (
        <div class="row">
          <p class="hint">Runs until the fuel is spent, and compares the planner's rules with the game's.</p>
          <Button
            icon="play"
            label={asked.value === design && !reply ? "Running…" : "Run it"}
            disabled={state.isChecking.value}
            onClick={() => (asked.value = design)}
          />
        </div>
      )}
      <Refusal error={reply?.error ?? null} />
    </Card>
  );
}

export function View() {
  return (
    <Workbench bench={state} kit={kit} prompt="Paste a planner code (erp=…)" setup={<Setup />}>
      <FullCheck />
    </Workbench>
  );
}
