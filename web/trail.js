// A long line coloured by time. It finds its visible part quickly, and where that is too much for the canvas's
// stroker it sets the pixels itself.
/* exported Trail */
"use strict";

const CHUNK = 64;
/** The most segments to stroke in a frame while the picture moves, and once it rests. */
const STROKES_MOVING = 2500;
const STROKES_RESTING = 40000;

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

  /**
   * Calls `visit` with each stretch of segments near the canvas, until it returns false.
   * @param {Bounds} view @param {(first: number, end: number) => boolean} visit
   */
  eachStretch({ left, right, bottom, top }, visit) {
    return this.chunks.every((chunk, i) => {
      const outside = chunk.right < left || chunk.left > right || chunk.top < bottom || chunk.bottom > top;
      return outside || visit(i * CHUNK, Math.min((i + 1) * CHUNK, this.x.length - 1));
    });
  }

  /** The segments in or next to the view, or null if they are too many to stroke. @param {Camera} camera @param {boolean} resting */
  strokable(camera, resting) {
    const { left, right, bottom, top } = camera.visible();
    const near = { left: left - 1.1, right: right + 1.1, bottom: bottom - 1.1, top: top + 1.1 };
    const { x, y } = this;
    /** @type {number[]} */
    const segments = [];
    const few = this.eachStretch(near, (first, end) => {
      for (let i = first; i < end; i++) {
        if (x[i] >= near.left && x[i] <= near.right && y[i] >= near.bottom && y[i] <= near.top) segments.push(i);
      }
      return segments.length <= (resting ? STROKES_RESTING : STROKES_MOVING);
    });
    return few ? segments : null;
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

  /** @param {Pen} pen @param {Palette} palette @param {Camera} camera @param {boolean} resting */
  rasterize(pen, palette, camera, resting) {
    const density = resting ? pen.getTransform().a : 1;
    const [width, height] = [Math.ceil(camera.width * density), Math.ceil(camera.height * density)];
    if (Trail.image?.width !== width || Trail.image.height !== height) {
      Trail.image = new ImageData(width, height);
      Object.assign(Trail.scratch, { width, height });
    }
    const pixels = new Uint32Array(Trail.image.data.buffer).fill(0);
    const { x, y, shades } = this;
    const [originX, originY] = [camera.screenX(0) * density, camera.screenY(0) * density];
    const [scaleX, scaleY] = [camera.scaleX * density, camera.scaleY * density];
    this.eachStretch(camera.visible(), (first, end) => {
      let fromX = Math.floor(originX + x[first] * scaleX);
      let fromY = Math.floor(originY - y[first] * scaleY);
      for (let i = first; i < end; i++) {
        const dx = Math.floor(originX + x[i + 1] * scaleX) - fromX;
        const dy = Math.floor(originY - y[i + 1] * scaleY) - fromY;
        const count = Math.max(Math.abs(dx), Math.abs(dy));
        const colour = palette.timePixels[shades[i]];
        for (let k = 1; k <= count; k++) {
          const column = Math.floor(fromX + (dx * k) / count);
          const row = Math.floor(fromY + (dy * k) / count);
          if (column < 0 || row < 0 || column >= width - 1 || row >= height - 1) continue;
          const at = row * width + column;
          pixels[at] = pixels[at + 1] = pixels[at + width] = pixels[at + width + 1] = colour;
        }
        fromX += dx;
        fromY += dy;
      }
      return true;
    });
    penOf(Trail.scratch).putImageData(Trail.image, 0, 0);
    pen.drawImage(Trail.scratch, 0, 0, width / density, height / density);
  }
}
