// A level of a board, in SVG. It needs no style sheet, so the downloaded picture is drawn by it too.
import { useMemo } from "preact/hooks";
import type { Board, Checked, Ground, Part } from "../engine";
import { ChipDrawing, inkOn, type Look } from "../icons/Chip";
import { AlarmMark, ChangeMark, LoadBar, LockMark } from "../icons/marks";
import { placeOf, sizeOf } from "../store/draft";
import { capital } from "../ui/wording";
import { partsById } from "./kit";
import { Squares } from "./Squares";

/** From one tile to the next. A part is 32 wide. */
export const PITCH = 35;
/** On a larger level the icons would be too small to see, and would freeze the page. */
const MOST_ICONS = 64 * 64;

/** Marks that tell grounds apart without their colours. */
const GROUND_MARKS = new Map([
  ["water", "M9 17q2-3 4 0t4 0 4 0 4 0"],
  ["mountain", "M7 23l7-12 4 7 2.5-3.5L25 23z"],
  ["blocked", "M12 12l8 8M20 12l-8 8"],
  ["nothing", ""],
]);

function GroundDrawing({ ground, isPlain }: { ground: Ground; isPlain: boolean }) {
  const mark = GROUND_MARKS.get(ground.name);
  const ink = inkOn(ground.colour);
  return (
    <g class="ground" data-ground={ground.name} data-plain={isPlain || undefined}>
      <rect width="32" height="32" rx="5.5" fill={ground.colour} />
      {mark && (
        <path
          d={mark}
          fill="none"
          stroke={ink}
          stroke-opacity=".35"
          stroke-width="1.5"
          stroke-linecap="round"
          stroke-linejoin="round"
        />
      )}
      {mark === undefined && !isPlain && (
        <text x="16" y="20" font-size="11" text-anchor="middle" fill={ink} opacity=".6">
          {ground.name.slice(0, 2)}
        </text>
      )}
    </g>
  );
}

interface FaceProps {
  part: Part | undefined;
  look: (part: Part) => Look;
  ground: Ground;
  isPlain: boolean;
}

/** Most of a tile's elements. An edit draws again only those that it changes. */
function Face({ part, look, ground, isPlain }: FaceProps) {
  return useMemo(
    () => (part ? <ChipDrawing look={look(part)} /> : <GroundDrawing ground={ground} isPlain={isPlain} />),
    [part, look, ground, isPlain],
  );
}

export interface TilesProps {
  board: Board;
  level: number;
  tiles: string[];
  look: (part: Part) => Look;
  checked: Checked | null;
  locked?: number[];
  changed?: number[];
}

/** "3, 4", as in the engine's messages. */
export function placeName(board: Board, index: number): string {
  return placeOf(index, sizeOf(board))
    .slice(0, board.levels > 1 ? 3 : 2)
    .join(", ");
}

/** In a design that is accepted, a marked part can only be an idle one. */
export const alarmName = (checked: Checked | null): string =>
  checked?.report.verdict === "yes" ? "does nothing" : "fails or does nothing";

export function Tiles({ board, level, tiles, look, checked, locked, changed }: TilesProps) {
  if (board.width * board.height > MOST_ICONS) {
    return (
      <g transform={`translate(-1.5 -1.5) scale(${PITCH})`}>
        <Squares board={board} tiles={tiles} level={level} />
      </g>
    );
  }
  const parts = partsById(board);
  const [alarms, locks, changes] = [new Set(checked?.alarms), new Set(locked), new Set(changed)];
  const plain = board.grounds.find((ground) => ground.isBuildable);
  const tile = (x: number, y: number) => {
    const index = (level * board.height + y) * board.width + x;
    const ground = board.grounds[board.ground[index]!]!;
    const part = parts.get(tiles[index] ?? "");
    const load = checked?.loads[index] ?? null;
    const name = part?.name ?? (ground === plain ? "empty" : ground.name);
    const notes = `${locks.has(index) ? ", locked" : ""}${alarms.has(index) ? `, ${alarmName(checked)}` : ""}`;
    return (
      <g
        role="gridcell"
        id={`tile-${index}`}
        aria-label={`${placeName(board, index)}: ${capital(name)}${notes}`}
        transform={`translate(${x * PITCH} ${y * PITCH})`}
      >
        <Face part={part} look={look} ground={ground} isPlain={ground === plain} />
        {part && load !== null && <LoadBar load={load} />}
        {changes.has(index) && <ChangeMark />}
        {alarms.has(index) && <AlarmMark isIdle={checked?.report.verdict === "yes"} />}
        {locks.has(index) && <LockMark />}
      </g>
    );
  };
  return (
    <>
      {Array.from({ length: board.height }, (_, y) => (
        <g role="row">{Array.from({ length: board.width }, (_, x) => tile(x, y))}</g>
      ))}
    </>
  );
}
