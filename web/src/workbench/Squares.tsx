import type { Board } from "../engine";
import { partsById } from "./kit";

/** A level as plain squares of one unit. One path for each colour keeps it cheap at any size. */
export function Squares({ board, tiles, level }: { board: Board; tiles: string[]; level: number }) {
  const parts = partsById(board);
  const plain = board.grounds.find((ground) => ground.isBuildable);
  const area = board.width * board.height;
  const paths = new Map<string, string>();
  for (let at = 0; at < area; at++) {
    const ground = board.grounds[board.ground[level * area + at]!];
    const colour = parts.get(tiles[level * area + at] ?? "")?.colour ?? (ground === plain ? null : ground?.colour);
    if (colour)
      paths.set(colour, `${paths.get(colour) ?? ""}M${at % board.width} ${Math.floor(at / board.width)}h1v1h-1z`);
  }
  return (
    <g shape-rendering="crispEdges">
      <rect class="cell" width={board.width} height={board.height} fill={plain?.colour} />
      {[...paths].map(([colour, path]) => (
        <path fill={colour} d={path} />
      ))}
    </g>
  );
}
