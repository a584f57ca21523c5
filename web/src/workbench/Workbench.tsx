import type { ComponentChildren } from "preact";
import { EMPTY, type Design } from "../engine";
import { Chart } from "../ui/Chart";
import { Columns, Refusal } from "../ui/Columns";
import { Button, Fold, Segments, type Choices } from "../ui/controls";
import { SolveBar } from "../ui/SolveBar";
import { StartBar, UndoButtons } from "../ui/StartBar";
import { Headline } from "../ui/Verdict";
import { Grid } from "./Grid";
import type { BenchProps, Tool } from "./kit";
import { Levels } from "./Levels";
import { Inspector, Palette } from "./Palette";
import { Result } from "./Result";

const TOOLS: Choices<Tool> = [
  ["paint", "Paint", "paint"],
  ["erase", "Erase", "erase"],
  ["pick", "Inspect", "pick"],
  ["lock", "Lock", "lock"],
];

const SHORTCUTS = [
  ["Drag", "Use the tool on many tiles"],
  ["Right click, Delete", "Erase"],
  ["Alt click, P", "Pick up the tile's part"],
  ["Arrows, Space", "Move, and use the tool"],
  ["Shift arrows", "Use the tool while moving"],
  ["[ and ]", "The part before, and the next"],
  ["L", "Lock a tile, so that Solve leaves it alone"],
  ["Page Up, Page Down", "Another level"],
  ["Ctrl Z, Ctrl Y", "Undo, and redo"],
];

function Toolbar<Options extends object>({ bench, kit }: BenchProps<Options>) {
  const clear = () =>
    bench.editTiles(({ tiles, locked }) => {
      const kept = new Set(locked);
      return { tiles: tiles.map((id, index) => (kept.has(index) ? id : EMPTY)) };
    });
  return (
    <div class="toolbar">
      <Segments label="Tool" value={kit.tool.value} choices={TOOLS} onChange={(tool) => (kit.tool.value = tool)} />
      <div>
        <UndoButtons work={bench.work} />
        <Button kind="icon" icon="clear" label="Clear all but locked tiles" onClick={clear} />
        <Button
          kind="icon"
          icon="zoom"
          label={kit.isZoomed.value ? "Fit the grid" : "Zoom in"}
          onClick={() => (kit.isZoomed.value = !kit.isZoomed.value)}
        />
      </div>
    </div>
  );
}

function Stage<Options extends object>({ bench, kit, showsError }: BenchProps<Options> & { showsError: boolean }) {
  const [posed, checked] = [bench.posed.value, bench.checked.value];
  const refusal = showsError && <Refusal error={bench.error.value} />;
  if (!posed) return refusal || null;
  const { board, design } = posed;
  return (
    <>
      <section class="card board" aria-label="Board">
        <div class="board-head">
          <div>
            <h2>{board.title}</h2>
            <Headline report={bench.report.value} words={kit.words} isStale={bench.isChecking.value} />
          </div>
          {bench.answer.value && (
            <Segments
              label="Design in view"
              value={bench.showsAnswer.value}
              choices={[
                [false, "Yours"],
                [true, "Answer"],
              ]}
              onChange={(shows) => (bench.showsAnswer.value = shows)}
            />
          )}
        </div>
        <Toolbar bench={bench} kit={kit} />
        <Grid bench={bench} kit={kit} />
        {refusal}
        {board.levels > 1 && <Levels board={board} tiles={design.tiles} alarms={checked?.alarms ?? []} kit={kit} />}
        <Inspector bench={bench} kit={kit} />
        <Palette board={board} kit={kit} used={design.tiles} />
        <div class="shortcuts">
          <Fold title="Mouse and keys">
            <dl>
              {SHORTCUTS.map(([keys, effect]) => (
                <>
                  <dt>{keys}</dt>
                  <dd>{effect}</dd>
                </>
              ))}
            </dl>
          </Fold>
        </div>
      </section>
      {checked && checked.plots.length > 0 && (
        <section class="card plots" aria-label="Plots">
          {checked.plots.map((plot) => (
            <Chart plot={plot} />
          ))}
        </section>
      )}
    </>
  );
}

interface Props<Options extends object> extends BenchProps<Options> {
  prompt: string;
  setup: ComponentChildren;
  /** Under the board. */
  children?: ComponentChildren;
  /** Whether `setup` shows the engine's error in its place. */
  isErrorInSetup?: boolean;
  /** Leaves out of a link what must not go into one. */
  forLink?: (design: Design<Options>) => Promise<Design<Options>>;
}

export function Workbench<Options extends object>({
  bench,
  kit,
  prompt,
  setup,
  children,
  isErrorInSetup,
  forLink,
}: Props<Options>) {
  const linked = async () => {
    const design = await bench.shownDesign();
    return bench.linked((await forLink?.(design)) ?? design);
  };
  return (
    <>
      <StartBar
        work={bench.work}
        engine={bench.engine}
        prompt={prompt}
        onExample={(design) => bench.open(design)}
        onText={(text) => bench.openText(text)}
        linked={linked}
      />
      <Columns
        setup={setup}
        stage={
          <>
            <Stage bench={bench} kit={kit} showsError={!isErrorInSetup} />
            {children}
          </>
        }
        result={
          <>
            <SolveBar search={bench.search} onStart={() => bench.solve()} />
            {bench.posed.value && <Result bench={bench} kit={kit} />}
          </>
        }
      />
    </>
  );
}
