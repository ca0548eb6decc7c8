/** A growing list of 32-bit integers, outside the garbage-collected heap. */
export class IntList {
  items = new Int32Array(1024);
  length = 0;

  /** Makes room for `count` more, so that a hot loop can write to `items` itself. */
  reserve(count: number): Int32Array {
    if (this.length + count > this.items.length) {
      const larger = new Int32Array((this.length + count) * 2);
      larger.set(this.items);
      this.items = larger;
    }
    return this.items;
  }

  push(value: number): void {
    this.reserve(1)[this.length++] = value;
  }

  view(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}
