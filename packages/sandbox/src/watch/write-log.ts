const MAX_PATHS = 250_000;
const MAX_CHARACTERS = 32 * 1024 * 1024;

/** The paths that one command wrote. It holds all of them or none. */
export class WriteLog {
  #paths: Set<string> | undefined = new Set();
  #characters = 0;

  /** Without a path, a write was missed. */
  add(path?: string): void {
    if (!this.#paths || (path && this.#paths.has(path))) return;
    this.#characters += path?.length ?? 0;
    if (path && this.#paths.size < MAX_PATHS && this.#characters <= MAX_CHARACTERS) this.#paths.add(path);
    else this.#paths = undefined;
  }

  get paths(): string[] | undefined {
    return this.#paths && [...this.#paths];
  }
}
