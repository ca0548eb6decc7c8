import { git, makeFolder, readText, writeFiles } from '@epiphany/test-kit';
import { applyPatch, diffArrays } from 'diff';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyHunks } from '../src/edit.js';
import { editedLines, PatchError, unifiedDiff } from '../src/index.js';
import { parsePatch } from '../src/parse.js';
import { patch } from './patching.js';

const line = fc.oneof(
  fc.constantFrom('', ' ', 'a', ' a', 'a ', '}', '@@', '-a', '+a', '*** End Patch', '*** End of File', '🙂', '–'),
  fc.string({ maxLength: 4 }),
);

function edit(content: string, text: string) {
  const hunks = parsePatch(text).flatMap((operation) => (operation.kind === 'update' ? operation.hunks : []));
  return applyHunks(Buffer.from(content), hunks, 'file').toString();
}

describe('any patch', () => {
  it('is either applied or refused with a short PatchError', () => {
    const markers = ['Add File: a', 'Update File: a', 'Delete File: a', 'Move to: b', 'End of File', 'Begin Patch'];
    const signed = fc.tuple(fc.constantFrom(' ', '-', '+', '@@ '), line).map((parts) => parts.join(''));
    const noise = fc.oneof(fc.constantFrom(...markers.map((marker) => `*** ${marker}`)), fc.string({ unit: 'binary' }));
    const body = fc.array(fc.oneof({ arbitrary: signed, weight: 8 }, { arbitrary: noise, weight: 1 }), {
      maxLength: 6,
    });
    const outcomes = { applied: 0, refused: 0 };
    fc.assert(
      fc.property(fc.array(line), body, (content, lines) => {
        try {
          edit(content.join('\n'), patch('*** Update File: a', ...lines));
          outcomes.applied++;
        } catch (error) {
          expect(error).toBeInstanceOf(PatchError);
          expect(String(error).length).toBeLessThan(1000);
          outcomes.refused++;
        }
      }),
      { seed: 1, numRuns: 5000 },
    );
    expect(Math.min(outcomes.applied, outcomes.refused)).toBeGreaterThan(200);
  });

  it('that is made from two texts turns the first into the second, and its reverse turns it back', () => {
    const lines = fc.array(line, { minLength: 1, maxLength: 20 });
    const between = (from: string[], to: string[]) => {
      const body = diffArrays(from, to).flatMap(({ added, removed, value }) =>
        value.map((text) => (added ? '+' : removed ? '-' : ' ') + text),
      );
      return patch('*** Update File: file', '@@', ...body);
    };
    fc.assert(
      fc.property(lines, lines, fc.constantFrom('\n', '\r\n'), fc.constantFrom('', '\ufeff'), (a, b, ending, bom) => {
        const [before, after] = [a, b].map((text) => bom + text.join(ending) + ending);
        expect(edit(before, between(a, b))).toBe(after);
        expect(edit(after, between(b, a))).toBe(before);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe('a unified diff', () => {
  it('turns any text into any other', () => {
    const text = fc.array(line, { maxLength: 40, size: 'max' }).map((lines) => lines.join('\n'));
    fc.assert(
      fc.property(text, text, text, text, (a, b, middle, end) => {
        const [before, after] = [a + middle + b + end, b + middle + end];
        fc.pre(before !== after);
        expect(applyPatch(before, unifiedDiff('file', before, after))).toBe(after);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('is accepted by git, whatever the name, and even when the texts differ too much to compare', () => {
    const numbers = Array.from({ length: 30_000 }, (_, index) => `${index}\n`);
    const files: [string, string | null, string | null][] = [
      ['my 笔记.md', 'a\r\nb', 'a\r\nc\r\n'],
      ['odd"\nname', null, 'new\n'],
      ['empty', null, ''],
      ['gone', 'old\n', null],
      ['reversed', numbers.join(''), numbers.toReversed().join('')],
    ];
    const root = makeFolder(Object.fromEntries(files.map(([path, before]) => [path, before])));
    writeFiles(root, { changes: files.map((file) => unifiedDiff(...file)).join('') });
    git(root, 'apply', 'changes');
    for (const [path, , after] of files) {
      if (after === null) expect(() => readText(root, path)).toThrow('ENOENT');
      else expect(readText(root, path)).toBe(after);
    }
  });

  it('names the lines that were edited, and both sides of an insertion', () => {
    expect(editedLines('a\nb\nc\nd\n', 'new\na\nB\nC\nd\nlast\n')).toEqual([
      [0, 1],
      [2, 3],
      [4, 5],
    ]);
    expect(unifiedDiff('f', null, 'a\n')).toContain('@@ -0,0 +1 @@\n+a\n');
  });

  it('is empty for no change, and one line for binary content', () => {
    expect(unifiedDiff('a', 'x', 'x')).toBe('');
    expect(unifiedDiff('a', 'x', '\0')).toBe('diff --git a/a b/a\nBinary files a/a and b/a differ\n');
  });
});
