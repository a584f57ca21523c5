// The parts' drawings, each on 32 x 32. Lines take the ink, and shapes are white unless they say otherwise.
import type { JSX } from "preact";

const line = (d: string) => <path d={d} fill="none" />;
const shape = (d: string) => <path d={d} />;
const solid = (d: string) => <path d={d} fill="currentColor" stroke-width="1" />;
const dot = (x: number, y: number, r = 1.1) => <circle cx={x} cy={y} r={r} fill="currentColor" stroke="none" />;
const disc = (r: number) => <circle cx="16" cy="16" r={r} />;
const plate = <rect x="6.5" y="6.5" width="19" height="19" rx="3" />;

/** `drawing`, turned about the centre to `count` even angles. */
const around = (count: number, drawing: () => JSX.Element) =>
  Array.from({ length: count }, (_, turn) => <g transform={`rotate(${(360 * turn) / count} 16 16)`}>{drawing()}</g>);

const rod = (x: number, y: number, width: number, height: number) => (
  <>
    <rect x={x - width / 2} y={y} width={width} height={height} rx="2.2" />
    {line(`M${x - width / 2} ${y + 3}h${width}M${x - width / 2} ${y + height - 3}h${width}`)}
  </>
);

const flask = (x: number, y: number, width: number, height: number) => (
  <>
    <rect x={x - width / 2} y={y} width={width} height={height} rx={width / 2} />
    {solid(`M${x - width / 2} ${y + height / 2}h${width}v${(height - width) / 2}a1 1 0 0 1 ${-width} 0z`)}
  </>
);

const blades = (scale: number) => (
  <g transform={`translate(16 16) scale(${scale}) translate(-16 -16)`}>
    {around(4, () => solid("M16 16c-3-2.2-3.2-6.5.3-7.3 2.7.6 2.2 4.3-.3 7.3z"))}
  </g>
);

const BOLT = "M18 5.5 9 18h6l-1 8.5L23 14h-6z";
const DROP = "M16 5.5c4 5 7.3 8.7 7.3 13a7.3 7.3 0 0 1-14.6 0c0-4.3 3.3-8 7.3-13z";
const FLAME =
  "M16.5 5c.5 5 7.5 7 7.5 13.5a8 8 0 0 1-16 0c0-2.5 1.2-4.3 2.7-5.8.5 1.5 1.2 2.3 2.2 2.6C12.5 11 13.5 7.5 16.5 5z";

export const GLYPHS = {
  rod1: () => rod(16, 5.5, 7.5, 21),
  rod2: () => (
    <>
      {rod(11.5, 5.5, 6.5, 21)}
      {rod(20.5, 5.5, 6.5, 21)}
    </>
  ),
  rod4: () => (
    <>
      {[11, 21].flatMap((x) =>
        [11, 21].map((y) => (
          <>
            <circle cx={x} cy={y} r="4.4" />
            {dot(x, y, 1.7)}
          </>
        )),
      )}
    </>
  ),
  core: () => (
    <>
      {disc(10.5)}
      {around(3, () => solid("M14.2 13 12 9a8 8 0 0 1 8 0l-2.2 4a3.5 3.5 0 0 0-3.6 0z"))}
      {dot(16, 16, 1.7)}
    </>
  ),
  breeder: () => (
    <>
      {rod(13, 5.5, 7.5, 21)}
      {line("M23.5 12.5v7M20 16h7")}
    </>
  ),
  reflector: () => (
    <>
      {plate}
      {line("M11 17l6-6M14 21.5l7.5-7.5")}
    </>
  ),
  thickReflector: () => (
    <>
      <rect x="6.5" y="6.5" width="19" height="19" rx="3" stroke-width="3.6" />
      {line("M12 16.5l4.5-4.5M15 20.5l5.5-5.5")}
    </>
  ),
  gem: () => (
    <>
      {shape("M10.5 8h11l5 6L16 26 5.5 14z")}
      {line("M5.5 14h21M13.5 8 12 14l4 12 4-12-1.5-6")}
    </>
  ),
  vent: () => (
    <>
      {plate}
      {line("M11 12h10M11 16h10M11 20h10")}
    </>
  ),
  advancedVent: () => (
    <>
      {plate}
      {line("M11 15l5-4 5 4M11 21l5-4 5 4")}
    </>
  ),
  reactorVent: () => (
    <>
      {plate}
      {blades(0.88)}
    </>
  ),
  componentVent: () => (
    <>
      {disc(6)}
      {blades(0.55)}
      {around(4, () => solid("M16 4l3.2 3.6h-6.4z"))}
    </>
  ),
  overclockedVent: () => (
    <>
      {disc(10.5)}
      {blades(1.08)}
    </>
  ),
  exchanger: () => (
    <>
      {shape("M7 10h11V7l7 5-7 5v-3H7z")}
      {solid("M25 19H14v-3l-7 5 7 5v-3h11z")}
    </>
  ),
  advancedExchanger: () =>
    shape(
      "M16 4.5l4.5 5H18V14h4.5v-2.5l5 4.5-5 4.5V18H18v4.5h2.5l-4.5 5-4.5-5H14V18H9.5v2.5l-5-4.5 5-4.5V14H14V9.5h-2.5z",
    ),
  reactorExchanger: () => (
    <>
      {disc(10.5)}
      {line("M13 21.5v-11l-2.8 3M19 10.5v11l2.8-3")}
    </>
  ),
  componentExchanger: () => (
    <>
      {line("M16 9v14M9 16h14")}
      {around(4, () => (
        <rect x="12.8" y="4.8" width="6.4" height="6" rx="1.4" />
      ))}
      {dot(16, 16, 2.3)}
    </>
  ),
  coolant1: () => flask(16, 5.5, 9, 21),
  coolant3: () => <>{[9, 16, 23].map((x) => flask(x, 7, 5, 18))}</>,
  coolant6: () => <>{[9, 16, 23].flatMap((x) => [5.5, 17].map((y) => flask(x, y, 5, 9.5)))}</>,
  plating: () => (
    <>
      {plate}
      {around(4, () => dot(11, 11, 1.3))}
    </>
  ),
  heatPlating: () => (
    <>
      {plate}
      {line("M12.5 11c-3 3.5 3 6.5 0 10M19.5 11c-3 3.5 3 6.5 0 10")}
    </>
  ),
  shield: () => (
    <>
      {shape("M16 5.5l9 3v7c0 5.5-4 9-9 11-5-2-9-5.5-9-11v-7z")}
      {line("M16 6v20")}
    </>
  ),
  condensator: () => (
    <>
      {shape("M16 5l9.5 5.5v11L16 27l-9.5-5.5v-11z")}
      {around(3, () => line("M16 10.5v11"))}
    </>
  ),
  turbine: () => (
    <>
      {line("M16 14v13M12 27h8")}
      <g transform="translate(0 -2)">{around(3, () => shape("M16 16c-3-3-2-8 0-10.5 2 2.5 3 7.5 0 10.5z"))}</g>
    </>
  ),
  sun: () => (
    <>
      {disc(5.5)}
      {around(8, () => line("M16 4.8v2.7"))}
    </>
  ),
  coal: () => (
    <>
      {solid("M6 24l2-7 5-2 4 3 1 6zM19.5 24l-1-7 4-2.5 4 4-.5 5.5z")}
      {shape("M11.5 12.5l2-5 5.5-.5 2.5 4.5-4.5 3.5z")}
    </>
  ),
  flame: () => (
    <>
      {shape(FLAME)}
      {solid("M16 18c1.5 1.6 2.7 2.7 2.7 4.2a2.7 2.7 0 0 1-5.4 0c0-1.5 1.2-2.6 2.7-4.2z")}
    </>
  ),
  atom: () => (
    <>
      <g stroke="none">
        {around(3, () => (
          <ellipse cx="16" cy="16" rx="4.4" ry="11" />
        ))}
      </g>
      <g stroke-width="1.4">
        {around(3, () => (
          <ellipse cx="16" cy="16" rx="4.4" ry="11" fill="none" />
        ))}
      </g>
      {dot(16, 16, 2.1)}
    </>
  ),
  bolt: () => shape(BOLT),
  pipe: () => (
    <>
      {shape("M12.5 5.5h7v7h7v7h-7v7h-7v-7h-7v-7h7z")}
      {dot(16, 16, 1.8)}
    </>
  ),
  inlet: () => (
    <>
      {shape("M13.5 5.5h5v7H23L16 20l-7-7.5h4.5z")}
      {line("M7 20v5.5h18V20")}
    </>
  ),
  outlet: () => (
    <>
      {shape("M13.5 20.5h5v-7.5H23l-7-7.5L9 13h4.5z")}
      {line("M7 20v5.5h18V20")}
    </>
  ),
  bricks: () => (
    <>
      <rect x="6" y="8" width="20" height="16.5" rx="1.5" />
      {line("M6 13.5h20M6 19h20M16 8v5.5M11.5 13.5V19M20.5 13.5V19M16 19v5.5")}
    </>
  ),
  fins: () => (
    <>
      <rect x="6" y="19.5" width="20" height="5.5" rx="1.5" />
      {line("M8.5 19V8M13.5 19V8M18.5 19V8M23.5 19V8")}
    </>
  ),
  boiler: () => (
    <>
      <rect x="7" y="14" width="18" height="12" rx="4" />
      {line("M7 20h18M12 10.5c-2-2 2-3 0-5M16 10.5c-2-2 2-3 0-5M20 10.5c-2-2 2-3 0-5")}
    </>
  ),
  drop: () => (
    <>
      {shape(DROP)}
      {line("M12.5 19a3.5 3.5 0 0 0 3 3.2")}
    </>
  ),
  well: () => (
    <>
      {shape("M16 4.5c3 3.8 5.5 6.5 5.5 9.7a5.5 5.5 0 0 1-11 0c0-3.2 2.5-5.9 5.5-9.7z")}
      {line("M16 20v7M6.5 23H12M20 23h5.5M9 27h3M20 27h3")}
    </>
  ),
  waves: () => line("M6 10.5q2.5-3 5 0t5 0 5 0 5 0M6 16q2.5-3 5 0t5 0 5 0 5 0M6 21.5q2.5-3 5 0t5 0 5 0 5 0"),
  circulator: () => (
    <>
      {disc(3.5)}
      {around(2, () => (
        <>
          {line("M7 15a9 9 0 0 1 15.5-5")}
          {solid("M25.5 7.5v6h-6z")}
        </>
      ))}
    </>
  ),
  office: () => (
    <>
      <rect x="9" y="5.5" width="14" height="21" rx="1.5" />
      {line("M13 10.5h1M18 10.5h1M13 15h1M18 15h1M14 26v-5.5h4V26")}
    </>
  ),
  bank: () => (
    <>
      {shape("M6 12.5 16 6l10 6.5z")}
      {line("M9.5 16v6M16 16v6M22.5 16v6M6 25.5h20")}
    </>
  ),
  research: () => (
    <>
      {shape("M13 6v7L7 23.5A1.7 1.7 0 0 0 8.5 26h15a1.7 1.7 0 0 0 1.5-2.5L19 13V6z")}
      {line("M11 6h10M9.8 19h12.4")}
    </>
  ),
  battery: () => (
    <>
      <rect x="10" y="8" width="12" height="18.5" rx="2" />
      {line("M14 5.5h4M16 11.5v5M13.5 14h5M13.5 22h5")}
    </>
  ),
  factory: () => (
    <>
      {shape("M6.5 25.5v-19h5V16l7-4v4l7-4v13.5z")}
      {line("M12 21h2M19 21h2")}
    </>
  ),
  cane: () => (
    <>
      <rect x="10" y="5.5" width="4.5" height="21" rx="1.5" />
      <rect x="18" y="10.5" width="4.5" height="16" rx="1.5" />
      {line("M10 12.5h4.5M10 19.5h4.5M18 18h4.5M22.5 14l3.5-4M10 16l-3.5-4")}
    </>
  ),
  ring: () => (
    <>
      {disc(10.5)}
      {dot(16, 16, 4.5)}
    </>
  ),
  box: () => (
    <>
      {plate}
      {solid("M13 13h6v6h-6z")}
    </>
  ),
  knight: () => (
    <>
      {shape("M10 26c0-5 5-6.5 5.5-10.5L9.5 18l-2.5-3 6-6.5.5-3.5 3 2.5C24 8.5 25 17 24 26z")}
      {dot(15, 11.5)}
    </>
  ),
  wall: () => shape("M4.5 16l6-6v3.5h11V10l6 6-6 6v-3.5h-11V22z"),
  arrow: () => shape("M16 5l9.5 10.5h-6V26h-7V15.5h-6z"),
  target: () => (
    <>
      {disc(10.5)}
      {disc(6)}
      {dot(16, 16, 2.3)}
    </>
  ),
  mirror: () => (
    <>
      {shape("M7 25 25 7v18z")}
      {line("M17 21l4-4")}
    </>
  ),
  split: () => (
    <>
      {shape("M16 5l11 11-11 11L5 16z")}
      {line("M16 21v-5l-3.5-3.5M16 16l3.5-3.5")}
    </>
  ),
  join: () => (
    <>
      {disc(10.5)}
      {line("M16 11v10M11 16h10")}
    </>
  ),
  train: () => (
    <>
      <rect x="8.5" y="5.5" width="15" height="17" rx="3.5" />
      {line("M8.5 14.5h15M12 23l-2.5 4M20 23l2.5 4")}
      {dot(12.5, 18.5, 1.3)}
      {dot(19.5, 18.5, 1.3)}
    </>
  ),
  tetromino: () => (
    <>
      {shape("M5.5 9h21v7h-7v7h-7v-7h-7z")}
      {line("M12.5 9v7h7V9")}
    </>
  ),
} satisfies Record<string, () => JSX.Element>;

export type Glyph = keyof typeof GLYPHS;
