// What the tools do to a design, whether a mouse, a finger or a key moves them.
import { EMPTY, type Board } from "../engine";
import type { Bench } from "../store/bench";
import { isBuildable, placeOf, sizeOf } from "../store/draft";
import type { Kit, Tool } from "./kit";

/** Applies its tool to more tiles. All of one stroke undoes as one step. */
export type Stroke = (indices: number[]) => void;

let strokes = 0;

export function startStroke<Options extends object>(
  bench: Bench<Options, Board>,
  kit: Kit,
  tool: Tool,
  start: number,
): Stroke {
  const { board, design } = bench.posed.value!;
  const gesture = `stroke ${++strokes}`;
  if (tool === "pick") {
    const id = design.tiles[start] ?? EMPTY;
    if (id !== EMPTY) kit.choose(id);
    return () => {};
  }
  const id = tool === "paint" ? (kit.brush(board)?.id ?? EMPTY) : EMPTY;
  const unlocks = design.locked.includes(start);
  return (indices) => {
    const touched = new Set(indices.filter((index) => isBuildable(board, index)));
    bench.editTiles(({ tiles, locked }) => {
      if (tool !== "lock") return { tiles: tiles.map((old, index) => (touched.has(index) ? id : old)) };
      const others = locked.filter((index) => !touched.has(index));
      return { locked: unlocks ? others : [...others, ...touched].sort((a, b) => a - b) };
    }, gesture);
  };
}

/** The tiles on the line from one to another of its level. A quick hand skips some between two events. */
export function tilesBetween(board: Board, from: number, to: number): number[] {
  const [[fromX, fromY], [toX, toY]] = [placeOf(from, sizeOf(board)), placeOf(to, sizeOf(board))];
  const steps = Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY), 1);
  const along = (span: number, step: number) => Math.round((span * step) / steps);
  return Array.from(
    { length: steps + 1 },
    (_, step) => from + along(toX - fromX, step) + along(toY - fromY, step) * board.width,
  );
}
