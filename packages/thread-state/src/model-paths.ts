import { isAbsolute, relative, resolve } from 'node:path';
import { mapPaths, type Naming } from '@epiphany/state';
import { relativeInside } from '@epiphany/workspace';

/** Stored paths start at the workspace's root. Those that a model reads and writes start where its commands run. */
export class ModelPaths {
  readonly #copies = new WeakMap<object, unknown>();

  constructor(
    readonly root: string,
    readonly cwd: string,
  ) {}

  readonly name: Naming = (path) =>
    this.root === this.cwd || isAbsolute(path) ? path : relative(this.cwd, resolve(this.root, path)) || '.';

  /** For the model. The value must not be mutated afterwards. */
  shown<T>(value: T): T {
    return this.root === this.cwd ? value : mapPaths(value, this.name, this.#copies);
  }

  /** From the model. A path that leaves the workspace is made absolute, for whoever refuses it. */
  stored<T>(value: T): T {
    if (this.root === this.cwd) return value;
    return mapPaths(value, (path) => {
      const absolute = resolve(this.cwd, path);
      const inside = relativeInside(this.root, absolute);
      return inside === undefined ? absolute : inside || '.';
    });
  }
}
