import type { Search } from "../store/search";
import { Chart } from "./Chart";
import { Button, Select, type Choices } from "./controls";
import { counted, short } from "./wording";

export const TIMED: Choices<number | null> = [
  [3, "for 3 seconds"],
  [10, "for 10 seconds"],
  [30, "for 30 seconds"],
  [120, "for 2 minutes"],
  [600, "for 10 minutes"],
  [3600, "for 1 hour"],
];

const TIMES: Choices<number | null> = [...TIMED, [null, "until I stop it"]];

interface Props {
  search: Search;
  /** What starts it. */
  label?: string;
  times?: Choices<number | null>;
  onStart: () => unknown;
}

/** One button starts and stops, so the keyboard's focus stays on it. */
export function SolveBar({ search, label = "Solve", times = TIMES, onStart }: Props) {
  const isRunning = search.isRunning.value;
  const progress = search.progress.value;
  const course = progress && `${progress.seconds.toFixed(1)} s on ${counted(progress.workers, "core")}`;
  const best = progress?.score == null ? "" : ` · best ${short(progress.score)}`;
  return (
    <div class="solve-bar">
      <Button
        kind="primary"
        icon={isRunning ? "stop" : "play"}
        label={isRunning ? "Stop" : label}
        onClick={isRunning ? () => search.stop() : onStart}
      />
      <Select
        label="Search time"
        value={search.seconds.value}
        choices={times}
        onChange={(seconds) => (search.seconds.value = seconds)}
      />
      {(isRunning || progress) && (
        <div class="course">
          {isRunning &&
            (progress?.done == null ? (
              <progress key="open" aria-label="Search" />
            ) : (
              <progress key="timed" aria-label="Search" value={progress.done} />
            ))}
          <small>{isRunning ? `${course ?? "Starting"}${best}` : `Searched for ${course}`}</small>
        </div>
      )}
    </div>
  );
}

/** The best score so far, as steps up to the present. */
export function Curve({ search, label = "best score" }: { search: Search; label?: string }) {
  // The first answer is often the start, and so far below the rest that it would flatten them.
  const curve = search.curve.value.slice(search.curve.value.length > 2 ? 1 : 0);
  if (curve.length < 2) return null;
  const now = search.progress.value?.seconds ?? 0;
  const points = curve.flatMap(([seconds, score], index): [number, number][] => [
    [seconds, score],
    [curve[index + 1]?.[0] ?? Math.max(now, seconds), score],
  ]);
  return <Chart height={110} plot={{ xLabel: "seconds", yLabel: label, series: [{ name: label, points }] }} />;
}
