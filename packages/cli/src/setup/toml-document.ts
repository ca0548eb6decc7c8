import { parse, patch } from '@decimalturn/toml-patch';
import { type Document, type Path, valueAt } from './document.js';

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
    this.text = patch(this.text, value, { inlineTableStart: 2, bracketSpacing: false });
  }
}
