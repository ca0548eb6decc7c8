import { makeFolder, writeFiles } from '@epiphany/test-kit';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Anchors } from '../src/index.js';
import { lines, refsIn, stateWith } from './anchoring.js';

interface Func {
  name: string;
  file: number;
  body: string[];
  gap: number;
}

// Few statements, so that bodies are often alike or the same.
const STATEMENTS = ['total = total + step', 'log(total)', 'items.append(total)', 'check(items, limit)', 'step = 1'];
const statement = fc.constantFrom(...STATEMENTS);
const bodies = fc.array(fc.array(statement, { minLength: 1, maxLength: 6 }), { minLength: 2, maxLength: 8 });
const edit = fc.record({
  kind: fc.constantFrom('shift', 'reorder', 'move', 'insert', 'append', 'change', 'delete', 'add'),
  target: fc.nat(),
  at: fc.nat(),
  statement,
});

function apply(
  functions: Func[],
  { kind, target, at, statement }: typeof edit extends fc.Arbitrary<infer T> ? T : never,
  step: number,
) {
  const index = target % functions.length;
  const func = functions[index];
  if (!func) return;
  if (kind === 'shift') func.gap += 1 + (at % 5);
  if (kind === 'move') func.file = 1 - func.file;
  if (kind === 'insert') func.body.splice(at % func.body.length, 0, statement);
  if (kind === 'append') func.body.push(statement);
  if (kind === 'change') func.body[at % func.body.length] = statement;
  if (kind === 'delete' || kind === 'reorder') functions.splice(index, 1);
  if (kind === 'reorder') functions.splice(at % (functions.length + 1), 0, func);
  if (kind === 'add') functions.splice(index, 0, { ...func, name: `added_${step}`, body: [...func.body] });
}

function render(functions: Func[], braces: boolean, newline: string) {
  const texts: string[][] = [[], []];
  const refs = new Map<string, ReturnType<typeof lines>>();
  for (const { name, file, body, gap } of functions) {
    const text = texts[file]!;
    const start = text.push(...Array<string>(gap).fill('')) + 1;
    text.push(
      braces ? `function ${name}(items) {` : `def ${name}(items):`,
      ...body.map((line) => `    ${line}`),
      ...(braces ? ['}'] : []),
    );
    refs.set(name, lines(`file${file}`, start, text.length));
  }
  return { files: { file0: texts[0]!.join(newline), file1: texts[1]!.join(newline) }, refs };
}

it('after any edits, only unchanged functions are fresh, each at its own lines, and undoing heals all', async () => {
  const root = makeFolder();
  const tally = { fresh: 0, inDoubt: 0 };
  const property = fc.asyncProperty(
    bodies,
    fc.array(edit, { maxLength: 6 }),
    fc.boolean(),
    fc.boolean(),
    async (original, edits, braces, crlf) => {
      const before = original.map((body, index) => ({ name: `compute_${index}`, file: index % 2, body, gap: 1 }));
      const old = render(before, braces, '\n');
      writeFiles(root, old.files);
      const anchors = new Anchors(root);
      const stored = await anchors.anchor(undefined, stateWith(...old.refs.values()));

      const after = structuredClone(before);
      for (const [step, each] of edits.entries()) apply(after, each, step);
      const now = render(after, braces, crlf ? '\r\n' : '\n');
      writeFiles(root, now.files);
      const shown = refsIn(await anchors.resolve(stored));
      for (const [index, { name, body, file }] of before.entries()) {
        const func = after.find((each) => each.name === name);
        const isUnchanged = func?.body.join() === body.join();
        // One that left its place to a look-alike cannot be told from one that was renamed and has a twin.
        const isInDoubt = isUnchanged && func?.file !== file && shown[index]?.freshness === 'stale';
        if (isUnchanged) tally[isInDoubt ? 'inDoubt' : 'fresh']++;
        if (isInDoubt) continue;
        if (isUnchanged) expect(shown[index]).toMatchObject({ ...now.refs.get(name), freshness: 'fresh' });
        else if (func?.file === file) expect(shown[index]).toMatchObject({ ...now.refs.get(name), freshness: 'stale' });
        else expect(shown[index]?.freshness).not.toBe('fresh');
      }

      writeFiles(root, old.files);
      expect(refsIn(await anchors.resolve(stored))).toEqual(
        refsIn(stored).map((ref) => ({ ...ref, freshness: 'fresh' })),
      );
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 200 });
  expect(tally.inDoubt / tally.fresh).toBeLessThan(0.01);
}, 60_000);
