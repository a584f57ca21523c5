import { EMPTY, type Board, type Export } from "../engine";
import { Chip } from "../icons/Chip";
import { Button, Card, Fold, Message, Tick } from "../ui/controls";
import { Copyable } from "../ui/Copyable";
import { PictureButtons } from "../ui/PictureButtons";
import { Curve } from "../ui/SolveBar";
import { Details, Findings } from "../ui/Verdict";
import { capital, counted, whole } from "../ui/wording";
import { partsById, type BenchProps, type Kit } from "./kit";
import { picture } from "./picture";
import { placeName } from "./Tiles";

/** More would only slow the page: the marks on the grid show them all. */
const MOST_CHANGES = 500;

function Changes({
  board,
  kit,
  before,
  after,
  changes,
}: {
  board: Board;
  kit: Kit;
  before: string[];
  after: string[];
  changes: number[];
}) {
  const parts = partsById(board);
  const name = (id = EMPTY) => parts.get(id)?.name ?? "empty";
  return (
    <>
      <Tick
        label="Mark them on the grid"
        value={kit.marksChanges.value}
        onChange={(marks) => (kit.marksChanges.value = marks)}
      />
      <ul class="changes" tabIndex={0} aria-label="Changes">
        {changes.slice(0, MOST_CHANGES).map((index) => (
          <li onMouseEnter={() => (kit.cursor.value = index)}>
            <small>{placeName(board, index)}</small>
            <span>
              {name(before[index])} → <b>{name(after[index])}</b>
            </span>
          </li>
        ))}
        {changes.length > MOST_CHANGES && <li>and {whole(changes.length - MOST_CHANGES)} more</li>}
      </ul>
    </>
  );
}

function Exported({ refusal, ...text }: Export) {
  if (!refusal) return <Copyable {...text} />;
  return (
    <Message tone="warning">
      <p>
        {text.name}: {refusal}
      </p>
    </Message>
  );
}

/** The figures of the design in view, and the ways to take it away. */
export function Result<Options extends object>({ bench, kit }: BenchProps<Options>) {
  const { board, design } = bench.posed.value!;
  const [report, checked, yours, exported] = [
    bench.report.value,
    bench.checked.value,
    bench.yours.value,
    bench.exports.value,
  ];
  const [main, ...others] = exported?.value ?? [];
  const parts = partsById(board);
  return (
    <>
      {report && (
        <Card title={yours ? "The answer" : "Your design"} isBusy={bench.isChecking.value}>
          <Findings report={report} yours={yours?.report} />
          {yours && (
            <Fold title="Changes from yours" note={counted(yours.changes.length, "tile")}>
              <Changes board={board} kit={kit} before={yours.tiles} after={design.tiles} changes={yours.changes} />
            </Fold>
          )}
          {yours && <Button icon="good" label="Make it my design" onClick={() => bench.takeAnswer()} />}
        </Card>
      )}
      <Card title="Take it to the game" isBusy={exported?.question !== design}>
        {exported?.error && <p class="hint">{exported.error.message}</p>}
        {main && <Exported {...main} />}
        <PictureButtons
          work={bench.work}
          draw={
            checked &&
            (() => picture({ board, tiles: design.tiles, look: kit.look, checked }, kit.words[checked.report.verdict]))
          }
        />
        {checked && checked.parts.length > 0 && (
          <ul class="parts" aria-label="Parts used">
            {checked.parts.map(({ id, name, count }) => (
              <li>
                {parts.has(id) && <Chip look={kit.look(parts.get(id)!)} />}
                <span>{capital(parts.get(id)?.name ?? name)}</span>
                <b>{whole(count)}</b>
              </li>
            ))}
          </ul>
        )}
        {others.map((other) => (
          <Fold key={other.name} title={other.name}>
            <Exported {...other} />
          </Fold>
        ))}
      </Card>
      {report && <Details report={report}>{yours && <Curve search={bench.search} />}</Details>}
    </>
  );
}
