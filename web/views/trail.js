// A long line coloured by time, drawn at a cost that follows the size of the canvas more than its own.
//
// Near by, a view strokes each visible segment in its own way. Further out the line is thinned to a point every pixel
// or two, and where even that is too much for the canvas's stroker, the trail sets the pixels itself.
/* exported Trail */
"use strict";

const CHUNK = 64;
/** The most segments to stroke in a frame while the picture moves, and once it rests. */
const STROKES_MOVING = 2500;
const STROKES_RESTING = 40000;
/** Below this many pixels a block, single segments cannot be told apart. */
const SMALLEST_STROKED_BLOCK = 3;

/** @param {Bounds} a @param {Bounds} b */
function overlap(a, b) {
  return a.left <= b.right && a.right >= b.left && a.bottom <= b.top && a.top >= b.bottom;
}

class Trail {
  static scratch = document.createElement("canvas");
  /** @type {ImageData | null} */
  static image = null;

  /**
   * Segment i joins points i and i + 1.
   * @param {Float64Array} x
   * @param {Float64Array} y
   * @param {Uint8Array} shades of each segment
   */
  constructor(x, y, shades) {
    this.x = x;
    this.y = y;
    this.shades = shades;
    /** @type {Bounds[]} */
    this.chunks = [];
    for (let first = 0; first < x.length - 1; first += CHUNK) {
      const chunk = { left: x[first], right: x[first], bottom: y[first], top: y[first] };
      for (let i = Math.min(first + CHUNK, x.length - 1); i > first; i--) {
        chunk.left = Math.min(chunk.left, x[i]);
        chunk.right = Math.max(chunk.right, x[i]);
        chunk.bottom = Math.min(chunk.bottom, y[i]);
        chunk.top = Math.max(chunk.top, y[i]);
      }
      this.chunks.push(chunk);
    }
  }

  /** The segments in or next to the view, or null if they are too small or too many to stroke. @param {Camera} camera @param {boolean} resting */
  strokable(camera, resting) {
    if (Math.max(camera.scaleX, camera.scaleY) < SMALLEST_STROKED_BLOCK) return null;
    // A port's curve stays within a block of its first point.
    const { left, right, bottom, top } = camera.visible();
    const near = { left: left - 1.1, right: right + 1.1, bottom: bottom - 1.1, top: top + 1.1 };
    const { x, y, chunks } = this;
    const segments = [];
    for (let chunk = 0; chunk < chunks.length; chunk++) {
      if (!overlap(chunks[chunk], near)) continue;
      for (let i = chunk * CHUNK, end = Math.min(i + CHUNK, x.length - 1); i < end; i++) {
        if (x[i] >= near.left && x[i] <= near.right && y[i] >= near.bottom && y[i] <= near.top) segments.push(i);
      }
      if (segments.length > (resting ? STROKES_RESTING : STROKES_MOVING)) return null;
    }
    return segments;
  }

  /**
   * Calls `join` with pairs of points that outline the visible line, until it returns false.
   * @param {Camera} camera
   * @param {number} grain in pixels: how far the line may go before a new point is taken
   * @param {(from: number, to: number) => boolean} join
   */
  thin(camera, grain, join) {
    const { x, y, chunks } = this;
    const [view, grainX, grainY] = [camera.visible(), grain / camera.scaleX, grain / camera.scaleY];
    let from = 0;
    for (let index = 0; index < chunks.length; index++) {
      const chunk = chunks[index];
      const end = Math.min((index + 1) * CHUNK, x.length - 1);
      if (!overlap(chunk, view)) {
        from = end;
        continue;
      }
      const speck = chunk.right - chunk.left < grainX && chunk.top - chunk.bottom < grainY;
      for (let to = speck ? end : index * CHUNK + 1; to <= end; to++) {
        if (Math.abs(x[to] - x[from]) < grainX && Math.abs(y[to] - y[from]) < grainY) continue;
        if (!join(from, to)) return false;
        from = to;
      }
    }
    return true;
  }

  /** @param {Pen} pen @param {Palette} palette @param {Camera} camera @param {boolean} resting */
  drawFromAfar(pen, palette, camera, resting) {
    /** Where each thinned segment ends, by where it begins. @type {Map<number, number>} */
    const ends = new Map();
    const most = resting ? STROKES_RESTING : STROKES_MOVING;
    if (!this.thin(camera, resting ? 1.5 : 3, (from, to) => ends.set(from, to).size <= most)) {
      return this.rasterize(pen, palette, camera, resting ? pen.getTransform().a : 1);
    }
    // The more line there is, the finer it must be to leave gaps.
    pen.lineWidth = Math.max(1, Math.min(2.4, 300 / Math.sqrt(ends.size * (resting ? 1 : 2))));
    this.stroke(pen, palette, [...ends.keys()], (from) => {
      const to = ends.get(from) ?? from;
      pen.moveTo(camera.screenX(this.x[from]), camera.screenY(this.y[from]));
      pen.lineTo(camera.screenX(this.x[to]), camera.screenY(this.y[to]));
    });
  }

  /**
   * Strokes the segments, a few of one colour at a time; `trace` adds one to the pen's path.
   * @param {Pen} pen @param {Palette} palette @param {number[]} segments @param {(segment: number) => void} trace
   */
  stroke(pen, palette, segments, trace) {
    for (let next = 0; next < segments.length;) {
      const shade = this.shades[segments[next]];
      const end = Math.min(next + 16, segments.length);
      pen.strokeStyle = palette.time[shade];
      pen.beginPath();
      while (next < end && this.shades[segments[next]] === shade) trace(segments[next++]);
      pen.stroke();
    }
  }

  /** @param {Pen} pen @param {Palette} palette @param {Camera} camera @param {number} density */
  rasterize(pen, palette, camera, density) {
    const [width, height] = [Math.ceil(camera.width * density), Math.ceil(camera.height * density)];
    if (Trail.image?.width !== width || Trail.image.height !== height) {
      Trail.image = new ImageData(width, height);
      Object.assign(Trail.scratch, { width, height });
    }
    const pixels = new Uint32Array(Trail.image.data.buffer).fill(0);
    const { x, y, shades } = this;
    const [originX, originY] = [camera.screenX(0) * density, camera.screenY(0) * density];
    const [scaleX, scaleY] = [camera.scaleX * density, camera.scaleY * density];
    // The brush is two pixels wide.
    this.thin(camera, 2 / density, (from, to) => {
      const fromX = originX + x[from] * scaleX;
      const fromY = originY - y[from] * scaleY;
      const dx = (x[to] - x[from]) * scaleX;
      const dy = (y[from] - y[to]) * scaleY;
      const count = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)));
      const colour = palette.timePixels[shades[from]];
      // Close up, a segment may be far longer than the canvas; walk only the part that can lie on it.
      const lead = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? -fromX : fromX - width) : dy > 0 ? -fromY : fromY - height;
      const first = Math.max(0, Math.floor(lead));
      for (let k = first, end = Math.min(count, first + width + height); k < end; k++) {
        const column = Math.floor(fromX + (dx * k) / count);
        const row = Math.floor(fromY + (dy * k) / count);
        if (column < 0 || row < 0 || column >= width - 1 || row >= height - 1) continue;
        const at = row * width + column;
        pixels[at] = pixels[at + 1] = pixels[at + width] = pixels[at + width + 1] = colour;
      }
      return true;
    });
    penOf(Trail.scratch).putImageData(Trail.image, 0, 0);
    pen.drawImage(Trail.scratch, 0, 0, width / density, height / density);
  }
}
