import { render } from "preact";
import type { Checked } from "../engine";
import { ChipDrawing } from "../icons/Chip";
import { capital } from "../ui/wording";
import { partsById } from "./kit";
import { PITCH, Tiles, type TilesProps } from "./Tiles";

const PADDING = 20;
const HEADING = 52;
const LEGEND = { width: 220, line: 28 };

/** An SVG file of every level, with the verdict and the list of parts. */
export function picture(props: Omit<TilesProps, "level"> & { checked: Checked }, verdict: string): string {
  const { board, checked, look } = props;
  const parts = partsById(board);
  const label = board.levels > 1 ? 22 : 0;
  const across = Math.ceil(Math.sqrt(board.levels));
  const [levelWidth, levelHeight] = [board.width * PITCH + PADDING, board.height * PITCH + label + label / 2];
  const width = Math.max(480, across * levelWidth + LEGEND.width) + PADDING;
  const height =
    Math.max(Math.ceil(board.levels / across) * levelHeight, checked.parts.length * LEGEND.line) +
    HEADING +
    2 * PADDING;
  const figures = checked.report.figures
    .slice(0, 2)
    .map(({ name, text, unit }) => `${capital(name)} ${text} ${unit}`.trim());
  const holder = document.createElement("div");
  render(
    <svg
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-family="Inter, system-ui, sans-serif"
      font-size="13"
      fill="#18202c"
    >
      <rect width={width} height={height} fill="#fff" />
      <text x={PADDING} y={PADDING + 14} font-size="17" font-weight="700">
        {board.title}
      </text>
      <text x={PADDING} y={PADDING + 35}>
        {[verdict, ...figures].join(" · ")}
      </text>
      <g transform={`translate(${PADDING} ${PADDING + HEADING})`}>
        {Array.from({ length: board.levels }, (_, level) => (
          <g
            transform={`translate(${(level % across) * levelWidth} ${Math.floor(level / across) * levelHeight + label})`}
          >
            {label > 0 && <text y="-8">Level {level}</text>}
            <Tiles {...props} level={level} />
          </g>
        ))}
        {checked.parts.map(({ id, name, count }, line) => (
          <g transform={`translate(${across * levelWidth} ${line * LEGEND.line + label})`}>
            <g transform="scale(.75)">{parts.has(id) && <ChipDrawing look={look(parts.get(id)!)} />}</g>
            <text x="32" y="17">
              {count} × {parts.get(id)?.name ?? name}
            </text>
          </g>
        ))}
      </g>
    </svg>,
    holder,
  );
  return new XMLSerializer().serializeToString(holder.firstChild!);
}
