import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeFiles } from '../src/landing/merge-files.js';
import { mergeText } from '../src/landing/merge-text.js';

const bytesOf = (lines) => Buffer.from(lines.join(''), 'latin1');

test('edits that lie apart are both kept, with every other byte, whatever the line ends and the encoding', () => {
  const line = fc.tuple(fc.constantFrom('', ' ', '\xff', '\r'), fc.constantFrom('\n', '\r\n'));
  const part = (tag) =>
    fc.array(line, { maxLength: 4 }).map((all) => all.map(([text, end], n) => `${tag}${n}${text}${end}`));
  const property = fc.property(
    part('a'),
    part('A'),
    part('z'),
    part('Z'),
    fc.constantFrom('', 'no end'),
    (top, ours, bottom, theirs, last) => {
      const file = (first, second) => bytesOf([...first, 'middle\n', ...second, last]);
      expect(mergeText(file(top, bottom), file(ours, bottom), file(top, theirs))).toEqual({
        bytes: file(ours, theirs),
      });
    },
  );
  fc.assert(property, { seed: 18 });
});

test("with no conflict, each side's own changes are kept; with one, no version is lost, and no file is a folder", async () => {
  const blobs = new Map();
  const put = (bytes) => {
    const oid = createHash('sha1').update(bytes).digest('hex');
    blobs.set(oid, bytes);
    return oid;
  };
  const host = { read: async ({ oid }) => blobs.get(oid), put: async (bytes) => put(bytes), isUsers: () => true };
  const isBelow = (path, other) => path.startsWith(`${other}/`);
  // Binary, and different at each path, so that nothing is merged by lines or taken for a rename.
  const tree = fc.dictionary(fc.constantFrom('a', 'a/b', 'a/b/c', 'd'), fc.nat(2)).map((files) => {
    const kept = Object.entries(files).filter(([path]) => !Object.keys(files).some((other) => isBelow(path, other)));
    return new Map(kept.map(([path, n]) => [path, { oid: put(Buffer.from(`\0${path}${n}`)), mode: '100644' }]));
  });
  const property = fc.asyncProperty(tree, tree, tree, async (base, ours, theirs) => {
    const { merged, conflicts } = await mergeFiles({ base, ours, theirs }, host);
    const changed = (side) =>
      [...new Set([...base.keys(), ...side.keys()])].filter((path) => base.get(path)?.oid !== side.get(path)?.oid);
    const paths = [...merged.keys()];
    expect(paths.filter((path) => paths.some((other) => isBelow(path, other)))).toEqual([]);
    for (const path of changed(ours)) expect(merged.get(path)).toEqual(ours.get(path));
    for (const path of changed(theirs)) {
      if (conflicts.length === 0) expect(merged.get(path)).toEqual(theirs.get(path));
      else if (theirs.has(path)) expect([...merged.values()]).toContainEqual(theirs.get(path));
    }
  });
  await fc.assert(property, { seed: 18, numRuns: 1000 });
});
