import { definitionsNamed } from './definitions.js';
import type { Source } from './parse.js';

const NAME_TYPE = /identifier$|^(name|constant|identifier_pattern|shorthand_property_identifier_pattern)$/;

/** The lines on which code, not a comment or a string, uses a name other than to define it. */
export function referenceLines(source: Source, text: string, name: string): number[] {
  const defined = new Set(definitionsNamed(source, name).map(({ nameIndex }) => nameIndex));
  const lines = new Set<number>();
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    if (defined.has(at) || /\w/.test(text.charAt(at - 1) + text.charAt(at + name.length))) continue;
    const node = source.root.namedDescendantForIndex(at, at + name.length);
    if (node && NAME_TYPE.test(node.type) && node.text === name) lines.add(node.startPosition.row + 1);
  }
  return [...lines];
}
