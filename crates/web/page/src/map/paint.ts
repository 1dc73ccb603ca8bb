import type { Atlas } from "./atlas";
import type { Shading } from "./shading";
import type { Frame, Ruler } from "./view";

/** From these sizes in pixels, a cell gets a line round it, and a blocked one a cross. */
const [OUTLINED, CROSSED] = [10, 14];

/** For each of the canvas's pixels along an axis, its cell, or -1 between cells. */
function cellsAlong(ruler: Ruler, count: number): Int32Array {
  const length = ruler.cell - (ruler.cell >= OUTLINED ? 1 : 0);
  return new Int32Array(count).map((_, at) => {
    const pixel = ((at + 0.5) * ruler.pixels) / count;
    const index = ruler.indexAt(pixel);
    return pixel - ruler.edge(index) <= length + 1e-6 ? index : -1;
  });
}

/** The work follows the canvas's size, whatever the lock's. */
export function paint(
  canvas: HTMLCanvasElement,
  atlas: Atlas,
  frame: Frame,
  shading: Shading,
): void {
  const width = Math.round(frame.across.pixels * devicePixelRatio);
  const height = Math.round(frame.down.pixels * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) return;

  const image = context.createImageData(width, height);
  const [out, line] = [new Uint32Array(image.data.buffer), new Uint32Array(width)];
  const [columns, rows] = [cellsAlong(frame.across, width), cellsAlong(frame.down, height)];
  const stripe = Math.round(devicePixelRatio);
  let hasCutOff = false;
  rows.forEach((row, y) => {
    if (row < 0) return;
    if (row !== rows[y - 1]) {
      const codes = atlas.codes.subarray(row * frame.across.count);
      for (let x = 0; x < width; x++) {
        const column = columns[x] ?? -1;
        line[x] = column < 0 ? 0 : (shading.pixels[codes[column] ?? 0] ?? 0);
      }
      hasCutOff = shading.cutOff !== undefined && line.includes(shading.cutOff);
    }
    out.set(line, y * width);
    for (let x = 0; hasCutOff && x < width; x++) {
      if (line[x] === shading.cutOff && (x + y) % (5 * stripe) < stripe)
        out[y * width + x] = shading.hatch ?? 0;
    }
  });
  context.putImageData(image, 0, 0);
  crossBlocked(context, atlas, frame, shading);
}

function crossBlocked(
  context: CanvasRenderingContext2D,
  atlas: Atlas,
  { across, down }: Frame,
  shading: Shading,
): void {
  const side = Math.min(across.cell, down.cell);
  if (side < CROSSED) return;
  const arm = side * 0.15;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.beginPath();
  for (let row = down.indexAt(0); row <= down.indexAt(down.pixels); row++) {
    for (let column = across.indexAt(0); column <= across.indexAt(across.pixels); column++) {
      const code = atlas.codeIn({ column, row });
      if (code === null || shading.pixels[code] !== shading.blocked) continue;
      const [x, y] = [across.centre(column) - 0.5, down.centre(row) - 0.5];
      for (const slant of [arm, -arm]) {
        context.moveTo(x - arm, y - slant);
        context.lineTo(x + arm, y + slant);
      }
    }
  }
  Object.assign(context, { strokeStyle: "#8b909b", lineWidth: 1.5, lineCap: "round" }).stroke();
}
