import { parse, patch } from '@decimalturn/toml-patch';
import { diffArrays } from 'diff';
import { type Document, type Path, valueAt } from './document.js';

/** The library tidies the end of every line. This gives the lines that it did not otherwise change their own ends back. */
function keepLineEnds(before: string, after: string): string {
  const [old, now] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  const parts = diffArrays(old, now, { comparator: (a, b) => a.trimEnd() === b.trimEnd() });
  const lines = parts.flatMap(({ added, removed, count }) => {
    const [was, is] = [old.splice(0, added ? 0 : count), now.splice(0, removed ? 0 : count)];
    return is.map((line, index) => (was[index]?.endsWith('\n') === line.endsWith('\n') ? was[index] : line));
  });
  return lines.join('');
}

export class TomlDocument implements Document {
  constructor(public text: string) {}

  get value(): unknown {
    return parse(this.text);
  }

  set(path: Path, value: unknown): void {
    this.#edit(path, (parent, key) => Reflect.set(parent, key, value));
  }

  remove(path: Path): void {
    this.#edit(path, Reflect.deleteProperty);
  }

  #edit(path: Path, change: (parent: object, key: string) => void): void {
    const { value } = this;
    change(Object(valueAt(value, path.slice(0, -1))), String(path.at(-1)));
    // Given mixed line ends, the library would warn that it changes them.
    const uniform = this.text.includes('\r\n') ? this.text.replace(/\r?\n/g, '\r\n') : this.text;
    this.text = keepLineEnds(this.text, patch(uniform, value, { inlineTableStart: 2, bracketSpacing: false }));
  }
}
