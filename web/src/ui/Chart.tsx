import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Plot } from "../engine";
import { capital, short, ticks } from "./wording";

const MARGIN = { left: 48, right: 16, top: 8, bottom: 22 };
/** Lines differ in their widths and dashes as well as their colours. */
const DASHES = ["", "", "6 3", "2 3"];

export function Chart({ plot, height = 150 }: { plot: Plot; height?: number }) {
  const figure = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(300);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.max(120, entry!.contentRect.width)));
    observer.observe(figure.current!);
    return () => observer.disconnect();
  }, []);

  const points = plot.series.flatMap((series) => series.points);
  const axis = (index: 0 | 1, count: number, from: number, to: number) => {
    const low = points.reduce((least, point) => Math.min(least, point[index]), points[0]?.[index] ?? 0);
    const high = points.reduce((most, point) => Math.max(most, point[index]), low);
    const round = ticks(low, high, count);
    // Time runs to the edge, while heights end on a round value.
    const [first, last] = [round[0]!, index === 0 && high > low ? high : round.at(-1)!];
    const marks = round.filter((mark) => mark <= last);
    return { low, high, marks, place: (value: number) => from + ((value - first) / (last - first)) * (to - from) };
  };
  const x = axis(0, width / 60, MARGIN.left, width - MARGIN.right);
  const y = axis(1, 3, height - MARGIN.bottom, MARGIN.top);
  const title = `${capital(plot.yLabel)}, by ${plot.xLabel}`;

  return (
    <figure class="chart" ref={figure}>
      <figcaption>
        <b>{title}</b>
        {plot.series.length > 1 &&
          plot.series.map(({ name }, index) => (
            <span>
              <svg width="20" height="6" aria-hidden="true">
                <path class={`series series-${index % 4}`} stroke-dasharray={DASHES[index % 4]} d="M0 3h20" />
              </svg>
              {name}
            </span>
          ))}
      </figcaption>
      <svg
        viewBox={`0 0 ${width} ${height}`}
        width="100%"
        height={height}
        role="img"
        aria-label={`${title}: between ${short(y.low)} and ${short(y.high)}`}
      >
        {y.marks.map((mark) => (
          <g transform={`translate(0 ${y.place(mark)})`}>
            <path class="rule" d={`M${MARGIN.left} 0H${width - MARGIN.right}`} />
            <text x={MARGIN.left - 6} y="4" text-anchor="end">
              {short(mark)}
            </text>
          </g>
        ))}
        {x.marks.map((mark) => (
          <text x={x.place(mark)} y={height - 5} text-anchor="middle">
            {short(mark)}
          </text>
        ))}
        {plot.series.map((series, index) => (
          <polyline
            class={`series series-${index % 4}`}
            stroke-dasharray={DASHES[index % 4]}
            points={series.points
              .map(([across, up]) => `${x.place(across).toFixed(1)},${y.place(up).toFixed(1)}`)
              .join(" ")}
          />
        ))}
      </svg>
    </figure>
  );
}
