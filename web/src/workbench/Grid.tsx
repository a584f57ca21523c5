import { computed } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { EMPTY, type Board } from "../engine";
import { placeOf, sizeOf } from "../store/draft";
import type { BenchProps, Kit, Tool } from "./kit";
import { startStroke, tilesBetween, type Stroke } from "./strokes";
import { PITCH, Tiles } from "./Tiles";

/** Room for the marks that overhang the outer tiles. */
const MARGIN = 3;

const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
] as [string, [number, number]][]);

const TOOL_KEYS = new Map<string, Tool>([
  ["Delete", "erase"],
  ["Backspace", "erase"],
  ["l", "lock"],
  ["p", "pick"],
]);

function Cursor({ board, kit }: { board: Board; kit: Kit }) {
  const index = kit.cursor.value;
  if (index === null || index >= board.ground.length) return null;
  const [x, y] = placeOf(index, sizeOf(board));
  return (
    <rect
      class="cursor"
      aria-hidden="true"
      x={x * PITCH - 1.2}
      y={y * PITCH - 1.2}
      width="34.4"
      height="34.4"
      rx="6.5"
    />
  );
}

/** The level in view, to paint on by mouse, touch or keyboard. */
export function Grid<Options extends object>({ bench, kit }: BenchProps<Options>) {
  const { board, design } = bench.posed.value!;
  const level = kit.level(board);
  const svg = useRef<SVGSVGElement>(null);
  const drag = useRef<{ last: number; start: () => Stroke; stroke?: Stroke } | null>(null);
  const cursorId = useMemo(
    () => computed(() => (kit.cursor.value === null ? undefined : `tile-${kit.cursor.value}`)),
    [kit],
  );
  const within = (value: number, size: number) => Math.max(0, Math.min(size - 1, value));
  const indexAt = (x: number, y: number) =>
    (level * board.height + within(y, board.height)) * board.width + within(x, board.width);
  const indexUnder = ({ clientX, clientY }: PointerEvent) => {
    const point = new DOMPoint(clientX, clientY).matrixTransform(svg.current!.getScreenCTM()!.inverse());
    return indexAt(Math.floor((point.x + 1.5) / PITCH), Math.floor((point.y + 1.5) / PITCH));
  };

  const dragTo = (index: number) => {
    if (!drag.current) return;
    (drag.current.stroke ??= drag.current.start())(tilesBetween(board, drag.current.last, index));
    drag.current.last = index;
  };
  const onPointerDown = (event: PointerEvent) => {
    // A second finger is a pinch.
    if (!event.isPrimary) return void (drag.current = null);
    const index = indexUnder(event);
    const tool = event.button === 2 ? "erase" : event.altKey || event.button === 1 ? "pick" : kit.tool.value;
    kit.cursor.value = index;
    drag.current = { last: index, start: () => startStroke(bench, kit, tool, index) };
    // A finger may be about to scroll, so it paints only once it lifts or reaches another tile.
    if (event.pointerType === "touch") return;
    svg.current!.setPointerCapture(event.pointerId);
    dragTo(index);
  };
  const onPointerMove = (event: PointerEvent) => {
    const index = indexUnder(event);
    kit.cursor.value = index;
    const scrolls =
      event.pointerType === "touch" &&
      !drag.current?.stroke &&
      (kit.isZoomed.value || Math.abs(index - (drag.current?.last ?? index)) >= board.width - 1);
    if (index !== drag.current?.last && !scrolls) dragTo(index);
  };
  const onPointerUp = () => {
    if (drag.current && !drag.current.stroke) dragTo(drag.current.last);
    drag.current = null;
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [x, y] = placeOf(kit.cursor.value ?? 0, sizeOf(board));
    const here = indexAt(x, y);
    const arrow = ARROWS.get(event.key);
    const tool = event.key === " " || event.key === "Enter" ? kit.tool.value : TOOL_KEYS.get(event.key);
    if (arrow) {
      const there = indexAt(x + arrow[0], y + arrow[1]);
      kit.cursor.value = there;
      document.getElementById(`tile-${there}`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
      if (event.shiftKey) startStroke(bench, kit, kit.tool.value, there)([here, there]);
    } else if (tool) {
      startStroke(bench, kit, tool, here)([here]);
    } else if (board.levels > 1 && (event.key === "PageUp" || event.key === "PageDown")) {
      kit.goToLevel(board, level + (event.key === "PageUp" ? 1 : -1));
    } else if (event.key === "[" || event.key === "]") {
      const offered = board.palette.filter((part) => part.isOffered);
      const next = offered.at((offered.indexOf(kit.brush(board)!) + (event.key === "]" ? 1 : -1)) % offered.length);
      if (next) kit.choose(next.id);
    } else {
      return;
    }
    event.preventDefault();
  };

  const isBlank = !design.locked.length && design.tiles.every((id) => id === EMPTY) && !bench.search.isRunning.value;
  const [width, height] = [board.width, board.height].map((tiles) => tiles * PITCH - 3 + 2 * MARGIN);
  return (
    <div
      class={kit.isZoomed.value ? "grid-frame zoomed" : "grid-frame"}
      style={{ "--columns": board.width, "--rows": board.height }}
    >
      <svg
        ref={svg}
        class="grid"
        role="grid"
        aria-label="Layout"
        aria-activedescendant={cursorId}
        tabindex={0}
        viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerCancel={() => (drag.current = null)}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && (kit.cursor.value = null)}
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={onKeyDown}
        onFocusCapture={() => (kit.cursor.value ??= indexAt(0, 0))}
      >
        <Tiles
          board={board}
          level={level}
          tiles={design.tiles}
          look={kit.look}
          checked={bench.checked.value}
          locked={design.locked}
          changed={kit.marksChanges.value ? bench.yours.value?.changes : undefined}
        />
        <Cursor board={board} kit={kit} />
      </svg>
      {isBlank && <p class="invitation">Paint some parts, or press Solve</p>}
    </div>
  );
}
