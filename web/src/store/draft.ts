import type { Board, Design } from "../engine";
import { EMPTY } from "../engine/workbench";

export type Size = [width: number, height: number, levels: number];

/**
 * A design as it is stored. Its tiles are fitted to the board only when they are shown, so a board that shrinks and
 * grows again, as while a size is being typed, loses none.
 */
export interface Draft<Options> extends Design<Options> {
  /** The size that `tiles` and `locked` count by. With `null` they are the engine's own, and need no fitting. */
  paintedOn: Size | null;
}

export const sizeOf = ({ width, height, levels }: Board): Size => [width, height, levels];

export const draftOf = <Options>(design: Design<Options>): Draft<Options> => ({ ...design, paintedOn: null });

export function placeOf(index: number, [width, height]: Size): [x: number, y: number, level: number] {
  return [index % width, Math.floor(index / width) % height, Math.floor(index / (width * height))];
}

/** Each tile keeps its place. Those off the board, on blocked ground or of unknown parts are left out. */
export function fitted<Options>({ options, tiles, locked, paintedOn }: Draft<Options>, board: Board): Design<Options> {
  const blank = board.ground.map(() => EMPTY);
  if (!paintedOn) return { options, tiles: tiles.length ? tiles : blank, locked };
  const moved = (index: number): number[] => {
    const [x, y, level] = placeOf(index, paintedOn);
    const to = (level * board.height + y) * board.width + x;
    return x < board.width && y < board.height && isBuildable(board, to) ? [to] : [];
  };
  const known = new Set(board.palette.map(({ id }) => id));
  tiles.forEach((id, index) => {
    if (known.has(id)) for (const to of moved(index)) blank[to] = id;
  });
  return { options, tiles: blank, locked: locked.flatMap(moved) };
}

export function isBuildable(board: Board, index: number): boolean {
  return board.grounds[board.ground[index] ?? -1]?.isBuildable ?? false;
}

/** The indices at which two layouts of one board differ. */
export function changes(before: string[], after: string[]): number[] {
  return after.flatMap((id, index) => (id === before[index] ? [] : [index]));
}
