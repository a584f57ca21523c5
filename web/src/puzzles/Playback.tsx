import { useEffect, useState } from "preact/hooks";
import type { Frame } from "../engine";
import { Button, Select, type Choices } from "../ui/controls";
import { prefersStillness } from "../ui/motion";
import { whole } from "../ui/wording";

const COLUMNS = 10;
const COLOURS: Record<string, string> = {
  I: "#4fd1d1",
  L: "#f5a04a",
  J: "#5a8ff5",
  T: "#b784f0",
  O: "#f5cf47",
  S: "#62cf7a",
  Z: "#f2706b",
};
const SPEEDS: Choices<number> = [2, 8, 30, 120, 600].map((speed) => [speed, `${speed} a second`]);
const MOST_DRAWINGS_A_SECOND = 30;

/** The board. The piece that is about to lock has an outline. */
export function Well({ board }: { board: string }) {
  return (
    <svg class="well" viewBox={`0 0 ${COLUMNS} ${board.length / COLUMNS}`} role="img" aria-label="The board">
      {[...board].map((letter, at) => (
        <rect
          class={letter === "." ? "cell" : letter === letter.toLowerCase() ? "falling" : undefined}
          x={(at % COLUMNS) + 0.05}
          y={Math.floor(at / COLUMNS) + 0.05}
          width=".9"
          height=".9"
          rx=".16"
          fill={COLOURS[letter.toUpperCase()] ?? "#8a8f98"}
        />
      ))}
    </svg>
  );
}

export function Playback({ frames }: { frames: Frame[] }) {
  const last = frames.length - 1;
  const [position, setPosition] = useState(0);
  const [wantsToPlay, setWantsToPlay] = useState(!prefersStillness());
  const [speed, setSpeed] = useState(8);
  const at = Math.min(position, last);
  const isPlaying = wantsToPlay && at < last;
  useEffect(() => {
    if (!isPlaying) return;
    const stride = Math.ceil(speed / MOST_DRAWINGS_A_SECOND);
    const timer = setInterval(() => setPosition((old) => old + stride), (1000 * stride) / speed);
    return () => clearInterval(timer);
  }, [isPlaying, speed]);
  const goTo = (piece: number) => {
    setWantsToPlay(false);
    setPosition(piece);
  };
  const toggle = () => {
    if (at === last) setPosition(0);
    setWantsToPlay(!isPlaying);
  };
  const { board, score, lines } = frames[at]!;
  return (
    <div class="playback">
      <Well board={board} />
      <dl aria-label="So far">
        <dt>Score</dt>
        <dd>{whole(score)}</dd>
        <dt>Rows cleared</dt>
        <dd>{whole(lines)}</dd>
        <dt>Pieces</dt>
        <dd>{whole(at)}</dd>
      </dl>
      <input
        type="range"
        aria-label="Piece"
        min={0}
        max={last}
        value={at}
        onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
      />
      <div class="row">
        <Button kind="icon" icon="previous" label="Previous piece" disabled={at === 0} onClick={() => goTo(at - 1)} />
        <Button icon={isPlaying ? "pause" : "play"} label={isPlaying ? "Pause" : "Play"} onClick={toggle} />
        <Button kind="icon" icon="next" label="Next piece" disabled={at === last} onClick={() => goTo(at + 1)} />
        <Select label="Speed" value={speed} choices={SPEEDS} onChange={setSpeed} />
      </div>
    </div>
  );
}
