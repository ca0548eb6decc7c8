// The call that drops a file's last name also frees its blocks, and on some disks waits for that. If the file is open, it
// is the close that waits, and other threads can make those calls.
import { close, constants, openSync } from 'node:fs';
import { attempt } from '../errors.js';

const MAX_OPEN = 256;

export class Releaser {
  readonly #closing: Promise<unknown>[] = [];

  /** Resolves when another file may be opened. */
  async room(): Promise<void> {
    if (this.#closing.length >= MAX_OPEN) await this.#closing.shift();
  }

  /** Runs `drop`, which removes or replaces this file. */
  around<T>(file: string, drop: () => T): T {
    const fd = attempt(() => openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK));
    try {
      return drop();
    } finally {
      if (fd !== undefined) this.#closing.push(new Promise((closed) => close(fd, closed)));
    }
  }
}
