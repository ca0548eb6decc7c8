import { parseJsonTree } from '@epiphany/settings';
import { createScanner, findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import type { Document, Path } from './document.js';

const endOf = ({ offset, length }: Node): number => offset + length;

/** The parser's own `modify` is not used: it reformats neighbouring lines, and takes comments away with a value. */
export class JsonDocument implements Document {
  text: string;
  readonly #newline: string;
  readonly #indent: string;

  constructor(text: string) {
    this.text = text.trim() ? text : '{}\n';
    this.#newline = text.includes('\r\n') ? '\r\n' : '\n';
    this.#indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  }

  get value(): unknown {
    return getNodeValue(this.#node([]));
  }

  set(path: Path, value: unknown): void {
    const known = findNodeAtLocation(this.#node([]), path);
    if (known) return this.#splice(known.offset, endOf(known), JSON.stringify(value));

    const parent = this.#node(path.slice(0, -1));
    const key = parent.type === 'object' ? `${JSON.stringify(path.at(-1))}: ` : '';
    const last = parent.children?.at(-1);
    const hasTrailingComma = last !== undefined && this.#commaAfter(last) !== undefined;
    const closing = endOf(parent) - 1;
    const at = this.text.slice(0, closing).trimEnd().length;
    const gap = this.text.slice(at, closing);
    const outer = this.#newline + this.#marginAt(parent.offset);
    const inner = last ? this.#newline + this.#marginAt(last.offset) : outer + this.#indent;
    const isOneLine =
      last !== undefined && !this.text.slice(parent.offset, last.offset).includes('\n') && !gap.includes('\n');
    const member = isOneLine
      ? ` ${key}${JSON.stringify(value)}`
      : inner + key + JSON.stringify(value, null, this.#indent).replaceAll('\n', inner);
    this.#splice(at, at, member + (hasTrailingComma ? ',' : '') + (last || gap.includes('\n') ? '' : outer));
    if (last && !hasTrailingComma) this.#splice(endOf(last), endOf(last), ',');
  }

  remove(path: Path): void {
    const value = this.#node(path);
    const member = value.parent?.type === 'property' ? value.parent : value;
    const siblings = member.parent?.children ?? [];
    const previous = siblings[siblings.indexOf(member) - 1];
    const comma = this.#commaAfter(member) ?? (previous && this.#commaAfter(previous));
    const start = this.text.slice(0, member.offset).trimEnd().length;
    // A line comment before the member needs a line's end after it.
    const lineEnd =
      /^[ \t,]*\r?\n/.test(this.text.slice(endOf(member))) || !this.text.slice(start, member.offset).includes('\n');
    const cuts = [
      [lineEnd ? start : member.offset, endOf(member)],
      ...(comma === undefined ? [] : [[comma, comma + 1]]),
    ];
    for (const [from = 0, to = 0] of cuts.sort(([a = 0], [b = 0]) => b - a)) this.#splice(from, to, '');
  }

  #node(path: Path): Node {
    const root = parseJsonTree(this.text);
    const node = root && findNodeAtLocation(root, path);
    if (!node) throw new RangeError(`There is nothing at ${path.join('.')}.`);
    return node;
  }

  #commaAfter(node: Node): number | undefined {
    const scanner = createScanner(this.text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
  }

  #marginAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
  }

  #splice(start: number, end: number, text: string): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
  }
}
