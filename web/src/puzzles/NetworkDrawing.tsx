import { useState } from "preact/hooks";
import type { Network } from "../engine";
import { prefersStillness } from "../ui/motion";
import { counted } from "../ui/wording";

const COLOURS = ["#f2766b", "#5aa9f5", "#f5b83d", "#5fcf8a", "#c08cf5", "#4fd1d1", "#f58cc4", "#b5c94a"];
const PORTS = [
  [1, "v-.5"],
  [2, "h.5"],
  [4, "v.5"],
  [8, "h-.5"],
] as const;

/** Beyond these, idle track is finer than a pixel, and more trains only slow the page. */
const MOST_CELLS_WITH_TRACK = 40_000;
const MOST_MOVING_TRAINS = 40;
const MOST_DRAWN_TRAINS = 1000;
const MOST_LISTED_TRAINS = 100;

/** The track, the swapped tiles and each train's route. One unit is one cell. */
export function NetworkDrawing({ network, isLive }: { network: Network; isLive: boolean }) {
  const { width, height, ports, swapped } = network;
  const trains = network.trains.slice(0, MOST_DRAWN_TRAINS);
  const [chosen, setChosen] = useState<number | null>(null);
  const centre = (cell: number) => `${(cell % width) + 0.5} ${Math.floor(cell / width) + 0.5}`;
  const track =
    ports.length > MOST_CELLS_WITH_TRACK
      ? ""
      : ports.flatMap((sum, cell) => PORTS.map(([bit, line]) => (sum & bit ? `M${centre(cell)}${line}` : ""))).join("");
  const routes = trains.map(({ route }) => (route ? `M${route.map(centre).join("L")}` : ""));
  const colour = (train: number) => COLOURS[train % COLOURS.length];
  const opacity = (train: number) => (chosen === null || chosen === train || chosen >= trains.length ? 1 : 0.12);
  const scale = Math.max(1, Math.max(width, height) / 32);
  // Moving trains would take time from a running search.
  const moves = !isLive && trains.length <= MOST_MOVING_TRAINS && !prefersStillness();
  const station = (cell: number, train: number, radius: number) => (
    <g transform={`translate(${centre(cell)}) scale(${scale})`} opacity={opacity(train)}>
      <rect class="station" x="-.42" y="-.42" width=".84" height=".84" rx={radius} fill={colour(train)} />
      <text transform="scale(.04)" y="4.6">
        {train}
      </text>
    </g>
  );
  return (
    <>
      <svg
        class="network"
        style={{ "--columns": width, "--rows": height }}
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label={`The network, with ${counted(swapped.length, "swapped tile")}`}
      >
        <path class="swapped" d={swapped.map((cell) => `M${centre(cell)}m-.46-.46h.92v.92h-.92z`).join("")} />
        <path class="track" d={track} />
        <path class="bed" d={routes.join("")} stroke-width={0.36 * scale} />
        {routes.map((route, train) => (
          <path class="route" d={route} stroke={colour(train)} stroke-width={0.2 * scale} opacity={opacity(train)} />
        ))}
        {trains.map(({ route }, train) =>
          moves && route && route.length > 1 ? (
            <rect
              key={routes[train]}
              class="station"
              x={-0.36 * scale}
              y={-0.2 * scale}
              width={0.72 * scale}
              height={0.4 * scale}
              rx={0.14 * scale}
              fill={colour(train)}
              opacity={opacity(train)}
            >
              <animateMotion
                {...{ path: routes[train] }}
                dur={`${route.length / (3 * scale)}s`}
                rotate="auto"
                repeatCount="indefinite"
              />
            </rect>
          ) : null,
        )}
        {trains.map(({ origin, destination }, train) => [
          station(origin, train, 0.42),
          station(destination, train, 0.1),
        ])}
      </svg>
      <p class="hint">
        A circle is an origin, and a square a destination. Shaded tiles are swapped.
        {trains.length < network.trains.length && ` Only the first ${counted(trains.length, "train")} are drawn.`}
      </p>
      <div class="pills" role="group" aria-label="Trains">
        {trains.slice(0, MOST_LISTED_TRAINS).map(({ route }, train) => (
          <button
            type="button"
            aria-pressed={chosen === train}
            onClick={() => setChosen(chosen === train ? null : train)}
          >
            <i style={{ background: colour(train) }}>{train}</i>
            {route ? counted(route.length, "tile") : "stranded"}
          </button>
        ))}
      </div>
    </>
  );
}
