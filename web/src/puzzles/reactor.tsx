import { signal } from "@preact/signals";
import { reactor, type Advised, type Checked, type Design, type Figure, type ReactorOptions } from "../engine";
import { Chip } from "../icons/Chip";
import { reactorLook } from "../icons/looks";
import { Bench } from "../store/bench";
import { withEntry, withItem } from "../store/edits";
import { REACTOR_OPTIONS } from "../store/schemas";
import { Search } from "../store/search";
import { Button, Card, Fold, NumberField, Select, Tick, named, type Choices } from "../ui/controls";
import { SolveBar, TIMED } from "../ui/SolveBar";
import { counted, short, spoken } from "../ui/wording";
import { Kit } from "../workbench/kit";
import { Workbench } from "../workbench/Workbench";

/** The goal's figure comes first, as it does in a search's report, and so stands beside the verdict. */
async function checkForGoal(design: Design<ReactorOptions>): Promise<Checked | null> {
  const checked = await reactor.check(design);
  const isGoal = ({ name }: Figure) => Number(name.toLowerCase() === design.options.goal);
  checked?.report.figures.sort((a, b) => isGoal(b) - isGoal(a));
  return checked;
}

export const state = new Bench(
  "reactor",
  { ...reactor, check: checkForGoal },
  REACTOR_OPTIONS,
  ({ maxChanges, budget }) => maxChanges !== null || budget !== null,
);

const kit = new Kit(
  reactorLook,
  { yes: "Stable", no: "Not stable", unknown: "Unproved" },
  {
    Cells: ["turbine", "cell"],
    Generators: ["generator"],
    Heat: ["heat-pipe", "inlet", "outlet", "isolation", "sink", "boiler-house"],
    Water: ["shore-pump", "ground-pump", "water-pipe", "circulator"],
    Buildings: ["building", "battery"],
  },
);

const GOALS: Choices<ReactorOptions["goal"]> = [
  ["power", "Most power"],
  ["profit", "Most profit"],
  ["research", "Most research"],
];
const SELLERS: Choices<ReactorOptions["sell"]> = [
  ["offices", "By offices"],
  ["hand", "By hand"],
];

function Setup() {
  const { options } = state.work.present.value!;
  const board = state.posed.value?.board;
  const set = (change: Partial<ReactorOptions>) => state.setOptions(change);
  const goToMap = (map: string) =>
    state.work.attempt(async () => state.open(await reactor.onMap(await state.ownDesign(), map)));
  const tried = Object.keys(options.levels).length;
  return (
    <Card title="Your plant">
      <div class="fields">
        {options.source.kind === "save" && board && (
          <Select label="Map" value={options.source.map} choices={named(board.maps)} onChange={goToMap} />
        )}
        <Select label="Goal" value={options.goal} choices={GOALS} onChange={(goal) => set({ goal })} />
        <Select label="Power is sold" value={options.sell} choices={SELLERS} onChange={(sell) => set({ sell })} />
        <NumberField
          label="Most tiles to change"
          blank="any"
          value={options.maxChanges}
          onChange={(maxChanges) => set({ maxChanges })}
        />
        <NumberField
          label="Most money to spend"
          blank="any, or as 2.5e9"
          hasFractions
          value={options.budget}
          onChange={(budget) => set({ budget })}
        />
      </div>
      {board && (
        <Fold title="Parts to build" note={options.without.length ? `${options.without.length} left out` : undefined}>
          {board.palette
            .filter(({ id, isOffered }) => isOffered || options.without.includes(id))
            .map((part) => (
              <Tick
                key={part.id}
                label={part.name}
                value={!options.without.includes(part.id)}
                onChange={(builds) => set({ without: withItem(options.without, part.id, !builds) })}
              >
                <Chip look={reactorLook(part)} />
              </Tick>
            ))}
        </Fold>
      )}
      {board && (
        <Fold title="Upgrades" note={tried ? counted(tried, "change") : undefined}>
          <p class="hint">Try another level. A save that you copy from here then has it too.</p>
          <div class="list">
            {board.upgrades.map(({ id, level }) => (
              <NumberField
                key={id}
                label={spoken(id)}
                blank={String(level)}
                value={options.levels[id] ?? null}
                onChange={(other) => set({ levels: withEntry(options.levels, id, other) })}
              />
            ))}
          </div>
        </Fold>
      )}
    </Card>
  );
}

const advising = new Search(30);
/** Advice holds for as long as the save that it was given for. */
const advised = signal<{ save: string; result: Advised } | null>(null);

function Advisor() {
  const { source } = state.work.present.value!.options;
  if (source.kind !== "save") {
    return (
      <Card title="What to buy next">
        <p class="hint">
          Paste the save from the game's settings, and Gridsmith finds the upgrades that pay for themselves soonest.
          Your save never leaves this machine.
        </p>
      </Card>
    );
  }
  const advise = () =>
    state.work.attempt(async () => {
      const design = await state.ownDesign();
      await advising.start<Advised>(
        (limits, watcher) => reactor.advise(design, limits, watcher),
        (result) => (advised.value = { save: source.text, result }),
      );
    });
  const result = advised.value?.save === source.text ? advised.value.result : null;
  return (
    <Card title="What to buy next">
      <SolveBar search={advising} label="Advise" times={TIMED} onStart={advise} />
      {result?.advice.length === 0 && <p>{result.report.sentences.join(" ")}</p>}
      {result && result.advice.length > 0 && (
        <ol class="advice" aria-label="Advice">
          {result.advice.map(({ map, buy, price, profit, paybackTicks, design }) => (
            <li>
              <div>
                <b>
                  {map}:{" "}
                  {Object.entries(buy)
                    .map(([id, level]) => `${spoken(id)} ${level}`)
                    .join(", ")}
                </b>
                <p class="hint">
                  Costs ${short(price)}, and pays back in {counted(Math.round(paybackTicks), "tick")}. The profit is
                  then ${short(profit)} a tick.
                </p>
              </div>
              <Button label="Show" onClick={() => state.open(design)} />
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}

export function View() {
  return (
    <Workbench
      bench={state}
      kit={kit}
      prompt="Paste your save, or a layout"
      setup={<Setup />}
      forLink={(design) => reactor.withoutSave(design)}
    >
      <Advisor />
    </Workbench>
  );
}
