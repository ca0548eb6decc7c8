import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { digestOf } from '../src/snapshots/digest.js';
import { Entries } from '../src/snapshots/entries.js';

test('a digest is the hash of the sorted lines, however the files came to be as they are', () => {
  const path = fc.constantFrom('a', 'a/b', 'a.b', 'é', '日本/語', '😀', 'z', '.epiphany/map.json');
  const entry = fc.record({
    version: fc.record({ oid: fc.constantFrom('1', '2'), mode: fc.constant('100644') }),
    stamp: fc.constant({ mode: 0o644 }),
    ignored: fc.constantFrom(undefined, undefined, true),
  });
  const property = fc.property(
    fc.array(fc.tuple(path, entry)),
    fc.array(fc.tuple(path, fc.option(entry, { freq: 3 }))),
    (base, changes) => {
      const entries = new Entries(new Map(base)).with(new Map(changes));
      const lines = [...entries]
        .filter(([name, { ignored }]) => !ignored && !name.startsWith('.epiphany/'))
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([name, { version }]) => `file ${version.oid} ${name}\0`);
      expect(digestOf(entries)).toBe(createHash('sha256').update(lines.join('')).digest('hex'));
    },
  );
  fc.assert(property, { seed: 1 });
});
