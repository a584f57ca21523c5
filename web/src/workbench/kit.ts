import { signal } from "@preact/signals";
import type { Board, Part } from "../engine";
import type { Look } from "../icons/Chip";
import type { Bench } from "../store/bench";
import type { VerdictWords } from "../ui/Verdict";

export type Tool = "paint" | "erase" | "pick" | "lock";

/** How one puzzle's parts are shown, and where the player's hand is. None of it is stored. */
export class Kit {
  readonly tool = signal<Tool>("paint");
  /** The tile that was last pointed at, or that the arrow keys have reached. */
  readonly cursor = signal<number | null>(null);
  /** The part of the palette that the mouse is over. */
  readonly hovered = signal<Part | null>(null);
  readonly isZoomed = signal(false);
  /** Whether the tiles in which the answer differs from the player's design are marked. */
  readonly marksChanges = signal(false);
  private readonly brushId = signal<string | null>(null);
  private readonly chosenLevel = signal(0);

  constructor(
    readonly look: (part: Part) => Look,
    readonly words: VerdictWords,
    /** The palette's headings, each with its roles. */
    readonly groups: Record<string, string[]> = {},
  ) {}

  brush({ palette }: Board): Part | undefined {
    return palette.find(({ id }) => id === this.brushId.value) ?? palette.find((part) => part.isOffered);
  }

  choose(id: string): void {
    this.brushId.value = id;
  }

  level({ levels }: Board): number {
    return Math.min(this.chosenLevel.value, levels - 1);
  }

  /** The cursor keeps its place on the new level. */
  goToLevel(board: Board, level: number): void {
    const area = board.width * board.height;
    this.chosenLevel.value = Math.max(0, Math.min(level, board.levels - 1));
    if (this.cursor.value !== null) this.cursor.value = (this.cursor.value % area) + this.chosenLevel.value * area;
  }
}

export interface BenchProps<Options extends object> {
  bench: Bench<Options, Board>;
  kit: Kit;
}

export const partsById = ({ palette }: Board): Map<string, Part> => new Map(palette.map((part) => [part.id, part]));
