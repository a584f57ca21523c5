import type { Board } from "../engine";
import type { Kit } from "./kit";
import { Squares } from "./Squares";

/** Every level of a 3D layout in small, to choose the one in view. */
export function Levels({ board, tiles, alarms, kit }: { board: Board; tiles: string[]; alarms: number[]; kit: Kit }) {
  const area = board.width * board.height;
  const troubled = new Set(alarms.map((index) => Math.floor(index / area)));
  return (
    <div class="levels" role="radiogroup" aria-label="Levels">
      {Array.from({ length: board.levels }, (_, level) => (
        <label>
          <input
            type="radio"
            name="level"
            aria-label={`Level ${level}`}
            checked={level === kit.level(board)}
            onChange={() => kit.goToLevel(board, level)}
          />
          <svg viewBox={`0 0 ${board.width} ${board.height}`} aria-hidden="true">
            <Squares board={board} tiles={tiles} level={level} />
          </svg>
          <small>
            Level {level}
            {troubled.has(level) && <b> !</b>}
          </small>
        </label>
      ))}
    </div>
  );
}
