// The curves of one frame, coloured by time. Where they are too many for the canvas's stroker, they are set as pixels.
/* exported Strokes */
"use strict";

/** The most curves to stroke in a frame while the picture moves, and once it rests. */
const STROKES_MOVING = 2500;
const STROKES_RESTING = 40000;
/** A stroke of this many pixels costs as much as one more curve. */
const PIXELS_IN_A_STROKE = 50;

class Strokes {
  static scratch = document.createElement("canvas");
  /** @type {ImageData | null} */
  static image = null;

  count = 0;
  /** The length of all curves, in pixels. */
  ink = 0;
  /** A cubic Bézier curve is eight numbers. */
  points = new Float32Array(8 * 1024);
  shades = new Uint8Array(1024);

  /** @param {number} shade @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 */
  line(shade, x0, y0, x1, y1) {
    if (this.count === this.shades.length) {
      const [points, shades] = [new Float32Array(16 * this.count), new Uint8Array(2 * this.count)];
      points.set(this.points);
      shades.set(this.shades);
      [this.points, this.shades] = [points, shades];
    }
    const { points } = this;
    const at = 8 * this.count;
    points[at] = points[at + 2] = x0;
    points[at + 1] = points[at + 3] = y0;
    points[at + 6] = points[at + 4] = x1;
    points[at + 7] = points[at + 5] = y1;
    this.shades[this.count++] = shade;
    this.ink += Math.min(2000, Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0)));
  }

  /** Bends the last line by two control points. @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 */
  bend(x0, y0, x1, y1) {
    const at = 8 * this.count - 6;
    this.points[at] = x0;
    this.points[at + 1] = y0;
    this.points[at + 2] = x1;
    this.points[at + 3] = y1;
  }

  /** The curves' places in the order of drawing: faded ones go underneath. */
  order() {
    const { count, shades } = this;
    const order = new Int32Array(count);
    let next = 0;
    for (let i = 0; i < count; i++) if (shades[i] === FADED) order[next++] = i;
    for (let i = 0; i < count; i++) if (shades[i] !== FADED) order[next++] = i;
    return order;
  }

  /** @param {Pen} pen @param {Palette} palette @param {Camera} camera @param {number} width @param {boolean} resting */
  draw(pen, palette, camera, width, resting) {
    const { points, shades, count, ink } = this;
    if (count + ink / PIXELS_IN_A_STROKE > (resting ? STROKES_RESTING : STROKES_MOVING)) {
      return this.rasterize(pen, palette, camera, resting ? pen.getTransform().a : 1);
    }
    // The more line there is, the finer it must be to leave gaps.
    pen.lineWidth = Math.max(1, Math.min(width, (0.4 * camera.width * camera.height) / ink));
    const order = this.order();
    // Short strokes are much cheaper than one long one that crosses itself.
    for (let next = 0; next < count;) {
      const [shade, end] = [shades[order[next]], Math.min(next + 16, count)];
      pen.strokeStyle = palette.time[shade];
      pen.beginPath();
      for (; next < end && shades[order[next]] === shade; next++) {
        const at = 8 * order[next];
        pen.moveTo(points[at], points[at + 1]);
        if (points[at] === points[at + 2] && points[at + 1] === points[at + 3])
          pen.lineTo(points[at + 6], points[at + 7]);
        else
          pen.bezierCurveTo(
            points[at + 2],
            points[at + 3],
            points[at + 4],
            points[at + 5],
            points[at + 6],
            points[at + 7],
          );
      }
      pen.stroke();
    }
    if (count < (resting ? 5000 : 800)) this.drawArrows(pen, palette);
  }

  /** On the curves that have room for one. @param {Pen} pen @param {Palette} palette */
  drawArrows(pen, palette) {
    const size = 0.6 + 1.5 * pen.lineWidth;
    const { points, shades, count } = this;
    for (let i = 0, at = 0; i < count; i++, at += 8) {
      const reach = Math.abs(points[at + 2] - points[at]) + Math.abs(points[at + 3] - points[at + 1]);
      if (reach < 2 * size || shades[i] === FADED) continue;
      pen.strokeStyle = palette.time[shades[i]];
      arrowOn(pen, Array.from(points.subarray(at, at + 8)), ON_SCREEN, size);
    }
  }

  /** @param {Pen} pen @param {Palette} palette @param {Camera} camera @param {number} density */
  rasterize(pen, palette, camera, density) {
    const [width, height] = [Math.ceil(camera.width * density), Math.ceil(camera.height * density)];
    if (Strokes.image?.width !== width || Strokes.image.height !== height) {
      Strokes.image = new ImageData(width, height);
      Object.assign(Strokes.scratch, { width, height });
    }
    const pixels = new Uint32Array(Strokes.image.data.buffer).fill(0);
    const { points, shades } = this;
    for (const i of this.order()) {
      const fromX = points[8 * i] * density;
      const fromY = points[8 * i + 1] * density;
      const dx = points[8 * i + 6] * density - fromX;
      const dy = points[8 * i + 7] * density - fromY;
      const count = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)));
      const colour = palette.timePixels[shades[i]];
      // Close up, a line may be far longer than the canvas; walk only the part that can lie on it.
      const lead = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? -fromX : fromX - width) : dy > 0 ? -fromY : fromY - height;
      const first = Math.max(0, Math.floor(lead));
      const [stepX, stepY] = [dx / count, dy / count];
      for (let k = first, end = Math.min(count, first + width + height); k < end; k++) {
        const column = (fromX + stepX * k) | 0;
        const row = (fromY + stepY * k) | 0;
        if (column <= 0 || row <= 0 || column >= width - 1 || row >= height - 1) continue;
        const at = row * width + column;
        pixels[at] = pixels[at + 1] = pixels[at + width] = pixels[at + width + 1] = colour;
      }
    }
    penOf(Strokes.scratch).putImageData(Strokes.image, 0, 0);
    pen.drawImage(Strokes.scratch, 0, 0, width / density, height / density);
  }
}
