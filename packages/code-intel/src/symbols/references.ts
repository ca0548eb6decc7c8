import { definitionsIn, isNamed } from './definitions.js';
import type { Source } from './parse.js';

const NAME_TYPE = /identifier$|^(name|constant|identifier_pattern|shorthand_property_identifier_pattern)$/;

/** The lines on which code, not a comment or a string, uses a name other than to define it. */
export function referenceLines(source: Source, text: string, name: string, limit: number): number[] {
  const defined = new Set(
    definitionsIn(source)
      .filter(isNamed(name))
      .map(({ nameIndex }) => nameIndex),
  );
  const lines = new Set<number>();
  for (let at = text.indexOf(name); at >= 0 && lines.size < limit; at = text.indexOf(name, at + 1)) {
    if (defined.has(at) || /\w/.test(text.charAt(at - 1) + text.charAt(at + name.length))) continue;
    const node = source.root.namedDescendantForIndex(at, at + name.length);
    if (!node || !NAME_TYPE.test(node.type) || node.text !== name) continue;
    lines.add(node.startPosition.row + 1);
    at = text.indexOf('\n', at);
    if (at < 0) break;
  }
  return [...lines];
}
