import { useMemo } from "preact/hooks";
import { GLYPHS, type Glyph } from "./glyphs";

/** How a part is drawn. Its glyph and its tag tell it from every other without the colour. */
export interface Look {
  colour: string;
  /** Without one, the tag is written large in its place. */
  glyph?: Glyph;
  tag?: string;
  /** The glyph's quarter turns clockwise. */
  turns?: number;
  /** White lines on dark shapes, for the second of two parts with one glyph. */
  isInverted?: boolean;
}

const DARK_INK = "#18202c";

/** Dark ink, or white where a rules file has chosen a dark `#rrggbb`. */
export function inkOn(colour: string): string {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.2 ? "#ffffff" : DARK_INK;
}

/** A part on 32 x 32. It uses no style sheet, so a downloaded picture can hold it. */
export function ChipDrawing({ look: { colour, glyph, tag, turns = 0, isInverted } }: { look: Look }) {
  const ink = inkOn(colour);
  const Drawing = glyph && GLYPHS[glyph];
  return (
    <>
      <rect width="32" height="32" rx="5.5" fill={colour} />
      <rect x=".5" y=".5" width="31" height="31" rx="5" fill="none" stroke="#000" stroke-opacity=".14" />
      {Drawing && (
        <g
          transform={`${tag ? "translate(4.2 3.6) scale(.84)" : "translate(1.6 1.2) scale(.9)"} rotate(${90 * turns} 16 16)`}
          style={{ color: isInverted ? "#fff" : DARK_INK }}
          fill={isInverted ? DARK_INK : "#fff"}
          stroke="currentColor"
          stroke-width="1.7"
          stroke-linecap="round"
          stroke-linejoin="round"
        >
          <Drawing />
        </g>
      )}
      {tag &&
        (Drawing ? (
          <text x="2.2" y={tag.length > 1 ? 7.4 : 9} font-size={tag.length > 1 ? 6.6 : 9} font-weight="750" fill={ink}>
            {tag}
          </text>
        ) : (
          <text x="16" y="21.5" font-size="17" font-weight="700" text-anchor="middle" fill={ink}>
            {tag}
          </text>
        ))}
    </>
  );
}

export function Chip({ look }: { look: Look }) {
  return useMemo(
    () => (
      <svg class="chip" viewBox="0 0 32 32" aria-hidden="true">
        <ChipDrawing look={look} />
      </svg>
    ),
    [JSON.stringify(look)],
  );
}
