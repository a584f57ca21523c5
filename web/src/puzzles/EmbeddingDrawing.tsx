import type { Embedding } from "../engine";
import { ChipDrawing } from "../icons/Chip";
import { pieceLook } from "../icons/looks";
import { LockMark } from "../icons/marks";

const PITCH = 48;

interface Props {
  embedding: Embedding;
  chosen: string | null;
  isPinned: (name: string) => boolean;
  onCell: (cell: number[]) => void;
}

/** The pieces and beams whose steps on the axes after the first two are `layer`. */
function Layer({
  embedding: { dimensions, width, firstStep, pieces, beams },
  layer,
  chosen,
  isPinned,
  onCell,
}: Props & { layer: number[] }) {
  const rows = dimensions > 1 ? width : 1;
  const isHere = (cell: number[] | null | undefined): cell is number[] =>
    cell != null && String(cell.slice(2)) === String(layer);
  const centre = ([x = firstStep, y = firstStep]: number[]) =>
    `${(x - firstStep + 0.5) * PITCH} ${(y - firstStep + 0.5) * PITCH}`;
  const onClick = ({ currentTarget, clientX, clientY }: MouseEvent) => {
    const box = (currentTarget as Element).getBoundingClientRect();
    const step = (share: number, steps: number) => firstStep + Math.min(steps - 1, Math.floor(share * steps));
    onCell(
      [step((clientX - box.x) / box.width, width), step((clientY - box.y) / box.height, rows), ...layer].slice(
        0,
        dimensions,
      ),
    );
  };
  const caption = layer.map((step, axis) => `axis ${axis + 2} at ${step}`).join(", ");
  return (
    <figure>
      {caption && <figcaption class="hint">{caption}</figcaption>}
      <svg
        class="embedding"
        style={{ "--columns": width, "--rows": rows }}
        viewBox={`0 0 ${width * PITCH} ${rows * PITCH}`}
        role="img"
        aria-label={`The grid ${caption}`.trim()}
        onClick={onClick}
      >
        <pattern id="cell" width={PITCH} height={PITCH} patternUnits="userSpaceOnUse">
          <rect class="cell" x="1.5" y="1.5" width={PITCH - 3} height={PITCH - 3} rx="7" />
        </pattern>
        <rect width="100%" height="100%" fill="url(#cell)" />
        {beams.map(({ from, to, isMission }) => {
          const [start, end] = [pieces[from]?.cell, pieces[to]?.cell];
          if (!isHere(start) || !isHere(end) || (start[0] !== end[0] && start[1] !== end[1])) return null;
          const path = `M${centre(start)}L${centre(end)}`;
          return isMission ? (
            [<path class="glow" d={path} />, <path class="beam" d={path} />]
          ) : (
            <path class="beam extra" d={path} />
          );
        })}
        {pieces.map(({ name, type, cell, ports }) =>
          isHere(cell) ? (
            <g transform={`translate(${centre(cell)})`}>
              <title>{`${name}: ${type}`}</title>
              {name === chosen && <rect class="cursor" x="-22.5" y="-22.5" width="45" height="45" rx="7" />}
              {ports.map(({ axis, sign, isOutput }) =>
                axis < 2 ? (
                  <path
                    class="port"
                    transform={`rotate(${90 * axis + (sign > 0 ? 0 : 180)})`}
                    d={isOutput ? "M17-4.5l6 4.5-6 4.5z" : "M22.5-4.5l-6 4.5 6 4.5z"}
                  />
                ) : (
                  <text class="through" x={isOutput ? 19 : -19} y={sign > 0 ? -16 : 23}>
                    {sign > 0 ? "+" : "−"}
                    {axis}
                  </text>
                ),
              )}
              <g transform="translate(-16 -16)">
                <ChipDrawing look={{ ...pieceLook(type), tag: name.length > 8 ? `${name.slice(0, 7)}…` : name }} />
                {isPinned(name) && <LockMark />}
              </g>
            </g>
          ) : null,
        )}
      </svg>
    </figure>
  );
}

/** A grid of more than two dimensions is drawn as the layers that have pieces. */
export function EmbeddingDrawing(props: Props) {
  const { pieces, dimensions, firstStep } = props.embedding;
  const layers = new Map(pieces.flatMap(({ cell }) => (cell ? [[String(cell.slice(2)), cell.slice(2)] as const] : [])));
  if (!layers.size) layers.set("", Array<number>(Math.max(0, dimensions - 2)).fill(firstStep));
  return (
    <div class="layers">
      {[...layers]
        .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
        .map(([, layer]) => (
          <Layer {...props} layer={layer} />
        ))}
    </div>
  );
}
