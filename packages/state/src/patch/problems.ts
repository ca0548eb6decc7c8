import { clip, EpiphanyError } from '@epiphany/protocol';

const MAX_LISTED = 100;

export function quote(text: string): string {
  return JSON.stringify(clip(text, 80));
}

/** What is wrong with a patch: the first fault of each field, by the field's path. */
export class Problems {
  readonly #byPath = new Map<string, string>();

  add(path: string, message: string): void {
    if (!this.#byPath.has(path)) this.#byPath.set(path, message);
  }

  throwIfAny(): void {
    if (this.#byPath.size === 0) return;
    const lines = [...this.#byPath].slice(0, MAX_LISTED).map(([path, message]) => `- ${path}: ${message}`);
    if (this.#byPath.size > MAX_LISTED) lines.push(`- and ${this.#byPath.size - MAX_LISTED} more`);
    throw new EpiphanyError('invalidPatch', ['The patch was refused, and nothing changed:', ...lines].join('\n'));
  }
}

/** The path of a field. An odd key is quoted, so that it stays on its line of the message. */
export function fieldPath(parent: string, key: string): string {
  const name = /^[\w-]{1,80}$/.test(key) ? key : quote(key);
  return parent ? `${parent}.${name}` : name;
}
