import type { Work } from "../store/work";
import { Button } from "./controls";
import { download, toPng } from "./download";

/** `draw` gives an SVG file, and is `null` while there is nothing to draw. */
export function PictureButtons<Kept>({
  work,
  draw,
}: {
  work: Work<Kept>;
  draw: (() => string | Promise<string>) | null;
}) {
  const button = (format: string, convert: (svg: string) => string | Promise<Blob>) => (
    <Button
      icon="download"
      label={format.toUpperCase()}
      disabled={!draw}
      onClick={() => work.attempt(async () => download(`${work.name}.${format}`, await convert(await draw!())))}
    />
  );
  return (
    <div class="row" role="group" aria-label="Picture">
      <h3>Picture</h3>
      {button("png", toPng)}
      {button("svg", (svg) => svg)}
    </div>
  );
}
