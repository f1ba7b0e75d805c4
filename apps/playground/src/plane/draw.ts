import type { KktCase } from '@svm/model';
import type { Line, Picture } from '../compute/picture.js';
import { EXTENT, type Point } from '../points/points.js';
import type { Palette } from '../ui/theme.js';
import { symbolPath } from './symbols.js';

export interface Drawing {
  readonly points: readonly Point[];
  readonly picture?: Picture;
  /** False draws every point as the first class. */
  readonly labelled: boolean;
  readonly slacks: boolean;
  /** Points to ring, by id, each with a caption that may be empty. */
  readonly rings: ReadonlyMap<number, string>;
  readonly palette: Palette;
  /** The side of the square, in CSS pixels. */
  readonly side: number;
}

type Context = CanvasRenderingContext2D;

const CROWD = 600;

const pixelX = (x: number, side: number): number => (side * (EXTENT + x)) / (2 * EXTENT);
const pixelY = (y: number, side: number): number => pixelX(-y, side);

export function draw(canvas: HTMLCanvasElement, drawing: Drawing): void {
  const pixels = Math.round(drawing.side * devicePixelRatio);
  if (canvas.width !== pixels || canvas.height !== pixels) canvas.width = canvas.height = pixels;
  const context = canvas.getContext('2d', { alpha: false })!;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.fillStyle = drawing.palette.paper;
  context.fillRect(0, 0, pixels, pixels);
  context.lineJoin = 'round';
  if (drawing.picture) drawModel(context, drawing, drawing.picture);
  drawTicks(context, drawing);
  drawPoints(context, drawing);
  // A crowd of points would bury the boundary.
  if (drawing.picture && drawing.points.length > CROWD) {
    Object.assign(context, { strokeStyle: drawing.palette.ink, lineWidth: 2 });
    trace(context, drawing.picture.boundaries, drawing.side);
    context.stroke();
  }
  drawRings(context, drawing);
}

function trace(context: Context, lines: readonly Line[], side: number): void {
  context.beginPath();
  for (const line of lines) {
    context.moveTo(pixelX(line[0], side), pixelY(line[1], side));
    for (let at = 2; at < line.length; at += 2) {
      context.lineTo(pixelX(line[at], side), pixelY(line[at + 1], side));
    }
  }
}

function drawModel(context: Context, drawing: Drawing, picture: Picture): void {
  const { palette, side, points, slacks } = drawing;
  context.save();
  context.globalAlpha = 0.1;
  for (const { label, rings } of picture.bands) {
    context.fillStyle = palette.classes[label];
    trace(context, rings, side);
    context.fill('evenodd');
  }
  context.strokeStyle = palette.ink;
  const stroke = (lines: readonly Line[], width: number, alpha: number, dash: number[]): void => {
    Object.assign(context, { lineWidth: width, globalAlpha: alpha }).setLineDash(dash);
    trace(context, lines, side);
    context.stroke();
  };
  stroke(picture.margins, 1, 0.7, [5, 4]);
  stroke(picture.boundaries, 2, 1, []);
  for (const { id, x, y, label } of slacks ? points : []) {
    const end = picture.marks.get(id)?.slackEnd;
    context.strokeStyle = palette.classes[drawing.labelled ? label : 0];
    if (end) stroke([[x, y, ...end]], 2, 0.9, []);
  }
  context.restore();
}

function drawTicks(context: Context, { palette, side }: Drawing): void {
  context.save();
  Object.assign(context, { fillStyle: palette.ink, globalAlpha: 0.6, font: '11px sans-serif' });
  for (let tick = 1 - EXTENT; tick < EXTENT; tick++) {
    const text = String(tick).replace('-', '−');
    context.textAlign = 'center';
    context.fillText(text, pixelX(tick, side), side - 6);
    context.textAlign = 'right';
    context.fillText(text, 18, pixelY(tick, side) + 4);
  }
  context.restore();
}

const LAYERS: KktCase[] = ['zero', 'bound', 'free'];

function drawPoints(context: Context, { points, picture, palette, side, labelled }: Drawing): void {
  const unit = Math.max(1.3, Math.min(4.5, side / 100, (2.4 * side ** 0.5) / points.length ** 0.5));
  let largest = 0;
  for (const { alpha } of picture?.marks.values() ?? []) largest = Math.max(largest, alpha);
  const paths = new Map<string, Path2D>();
  const ratio = devicePixelRatio;
  context.save();
  for (const layer of LAYERS) {
    context.lineWidth = layer === 'zero' ? 0.75 : Math.min(2, unit / 2);
    for (const point of points) {
      const { role = 'zero', alpha = 0 } = picture?.marks.get(point.id) ?? {};
      if (role !== layer) continue;
      const label = labelled ? point.label : 0;
      const growth = role === 'zero' ? 0.85 : 1 + 0.75 * Math.sqrt(alpha / largest);
      const radius = Math.round(4 * unit * growth) / 4;
      const key = `${label} ${radius}`;
      if (!paths.has(key)) paths.set(key, new Path2D(symbolPath(label, radius)));
      const colour = palette.classes[label];
      context.setTransform(
        ratio,
        0,
        0,
        ratio,
        ratio * pixelX(point.x, side),
        ratio * pixelY(point.y, side),
      );
      context.fillStyle = role === 'bound' ? palette.paper : colour;
      context.fill(paths.get(key)!);
      if (role === 'zero') continue;
      context.strokeStyle = role === 'free' ? palette.ink : colour;
      context.stroke(paths.get(key)!);
    }
  }
  context.restore();
}

function drawRings(context: Context, { points, rings, palette, side }: Drawing): void {
  context.save();
  context.font = 'italic bold 17px serif';
  context.lineWidth = 2;
  context.strokeStyle = context.fillStyle = palette.ink;
  for (const { id, x, y } of points) {
    if (!rings.has(id)) continue;
    context.beginPath();
    context.arc(pixelX(x, side), pixelY(y, side), 15, 0, 2 * Math.PI);
    context.stroke();
    context.fillText(rings.get(id)!, pixelX(x, side) + 16, pixelY(y, side) - 13);
  }
  context.restore();
}
