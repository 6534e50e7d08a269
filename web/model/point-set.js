/* exported PointSet, grown */
"use strict";

/** @param {Int32Array} array @param {number} length */
function grown(array, length) {
  const larger = new Int32Array(length);
  larger.set(array);
  return larger;
}

/** Numbers triples (x, y, tag) in order of arrival. A `Map` would need several times the memory and the time. */
class PointSet {
  size = 0;
  /** x, y and tag of each point in turn. @type {Int32Array} */
  points = new Int32Array(3 * 1024);
  /** Open addressing; a slot holds a point's number plus one. */
  slots = new Int32Array(2048);

  /** The point's number, which is the old `size` if it is new. @param {number} x @param {number} y @param {number} tag */
  add(x, y, tag) {
    if (2 * this.size === this.slots.length) this.grow();
    const slot = this.slotOf(x, y, tag);
    if (this.slots[slot] === 0) {
      const at = 3 * this.size;
      this.points[at] = x;
      this.points[at + 1] = y;
      this.points[at + 2] = tag;
      this.slots[slot] = ++this.size;
    }
    return this.slots[slot] - 1;
  }

  /** @param {number} x @param {number} y @param {number} tag */
  slotOf(x, y, tag) {
    const { slots, points } = this;
    const mixed = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b) ^ Math.imul(tag, 0xc2b2ae35);
    const mask = slots.length - 1;
    for (let slot = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> Math.clz32(mask); ; slot = (slot + 1) & mask) {
      const at = 3 * (slots[slot] - 1);
      if (at < 0 || (points[at] === x && points[at + 1] === y && points[at + 2] === tag)) return slot;
    }
  }

  grow() {
    const points = (this.points = grown(this.points, 2 * this.points.length));
    this.slots = new Int32Array(2 * this.slots.length);
    for (let i = 0; i < this.size; i++) {
      this.slots[this.slotOf(points[3 * i], points[3 * i + 1], points[3 * i + 2])] = i + 1;
    }
  }
}
