export function download(fileName: string, contents: Blob | string): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(typeof contents === "string" ? new Blob([contents]) : contents);
  anchor.download = fileName;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** The most pixels along a side that every browser's canvas takes. */
const LONGEST_SIDE = 4096;

export async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(2, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
