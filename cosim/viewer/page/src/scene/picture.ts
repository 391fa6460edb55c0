// One viewport's whole picture, and several side by side.
import { annotate } from "./annotations";
import { legends, orient, remark } from "./captions";
import type { Painter, Quality } from "./painter";
import { Pen } from "./pen";
import type { Rig } from "./rig";
import type { World } from "./world";

export interface Place {
  viewport: number;
  /** Of all viewports. */
  rigs: Rig[];
  /** Pixels for each unit of the captions. */
  scale: number;
}

export function columnsFor(count: number) {
  return count === 4 ? 2 : count;
}

export function drawPicture(
  canvas: HTMLCanvasElement,
  painter: Painter,
  world: World,
  quality: Quality,
  place: Place,
) {
  const context = canvas.getContext("2d")!;
  const rig = place.rigs[place.viewport];
  const camera = rig.camera(world, canvas.width / canvas.height);
  context.resetTransform();
  world.without(rig.hides, () => painter.paint(world, camera, context, quality));
  const pen = new Pen(context, place.scale);
  annotate(pen, world, camera);
  if (world.look.layers.captions) {
    orient(pen, camera, rig.isOrthographic ? rig.height : null);
    if (place.viewport === 0) remark(pen, world);
    legends(pen, world, place.viewport, place.rigs);
  }
  canvas.setAttribute("aria-label", pen.written.join("; "));
}

/** As the address of a PNG. */
export function sideBySide(canvases: HTMLCanvasElement[], width: number, height: number) {
  const sheet = Object.assign(document.createElement("canvas"), { width, height });
  const context = sheet.getContext("2d", { alpha: false })!;
  context.fillStyle = "#d5dae1";
  context.fillRect(0, 0, width, height);
  const columns = columnsFor(canvases.length);
  canvases.forEach((canvas, n) => {
    const [column, row] = [n % columns, Math.floor(n / columns)];
    context.drawImage(canvas, column * (canvas.width + 1), row * (canvas.height + 1));
  });
  return sheet.toDataURL("image/png");
}
