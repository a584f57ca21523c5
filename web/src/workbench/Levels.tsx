import type { Board } from "../engine";
import { partsById, type Kit } from "./kit";

/** Every level of a 3D layout in small, to choose the one in view. */
export function Levels({ board, tiles, alarms, kit }: { board: Board; tiles: string[]; alarms: number[]; kit: Kit }) {
  const parts = partsById(board);
  const area = board.width * board.height;
  const troubled = new Set(alarms.map((index) => Math.floor(index / area)));
  // One path for each colour keeps a large reactor to a few hundred elements.
  const paths = (level: number) => {
    const squares = new Map<string, string>();
    tiles.slice(level * area, (level + 1) * area).forEach((id, at) => {
      const colour = parts.get(id)?.colour;
      if (colour)
        squares.set(colour, `${squares.get(colour) ?? ""}M${at % board.width} ${Math.floor(at / board.width)}h1v1h-1z`);
    });
    return [...squares].map(([colour, path]) => <path fill={colour} d={path} />);
  };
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
          <svg viewBox={`0 0 ${board.width} ${board.height}`} shape-rendering="crispEdges" aria-hidden="true">
            {paths(level)}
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
