import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Home } from '@epiphany/rollout';
import { makeFolder, readText } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { Memory } from '../src/index.js';

const FILE = 'projects/shop/memory.jsonl';
const sample = readFileSync(new URL('fixtures/memory-v1.jsonl', import.meta.url), 'utf8');
const open = (root) => new Memory(new Home(root), 'shop');
const texts = (memory) => memory.notes.map(({ text }) => text);

test.each([sample, `\ufeff${sample.replaceAll('\n', '\r\n')}`])('a stored memory opens whole (%#)', async (stored) => {
  const memory = open(makeFolder({ [FILE]: stored }));
  expect(memory.rules).toEqual([
    { id: 'rule-6a1f0c', description: 'Leave db/ alone', check: 'git diff --quiet db', protect: ['db'] },
  ]);
  expect([memory.unpinned.length, texts(memory), memory.damage]).toEqual([1, ['Prices are in cents'], undefined]);
  await memory.followTurns('t', () => new Set(['two']));
  expect(texts(memory)).toEqual(['Tax is rounded up']);
});

test("a damaged line is reported, and it and a later release's line outlive a write", async () => {
  const root = makeFolder({ [FILE]: `${sample}{"type":"later","x":1}\n{"type":"rule","ru\n` });
  await open(root).remember({ text: 'New', author: 'user' });
  expect(open(root).damage).toMatch(/^1 of the lines/);
  expect(readText(root, FILE)).toContain('{"type":"later","x":1}\n{"type":"rule","ru\n');
});

test('writers that know nothing of each other lose nothing, and the file is private', async () => {
  const root = makeFolder();
  const write = (n) =>
    n % 2
      ? open(root).pin({ id: `r${n}`, description: `Rule ${n}` })
      : open(root).remember({ text: `Fact ${n}`, author: 'user' });
  await Promise.all(Array.from({ length: 20 }, (_, n) => write(n)));
  expect([open(root).rules.length, open(root).notes.length]).toEqual([10, 10]);
  expect(statSync(join(root, FILE)).mode & 0o077).toBe(0);
});

test('the same fact twice is one note, a forgotten one leaves the file, and an oversized one is refused', async () => {
  const root = makeFolder();
  const memory = open(root);
  const { id } = await memory.remember({ text: 'Once', author: 'model' });
  expect((await memory.remember({ text: ' Once ', author: 'model' })).id).toBe(id);
  await expect(memory.remember({ text: 'x'.repeat(2001), author: 'model' })).rejects.toThrow('1 to 2000 characters');
  await memory.forget(id);
  expect(readText(root, FILE)).toBe('');
});

test('a note that another thread has saved too outlives the undo of the first', async () => {
  const memory = open(makeFolder());
  const save = (text, thread_id, turn_id) => memory.remember({ text, author: 'model', thread_id, turn_id });
  for (const text of ['Shared', 'Repeated']) await save(text, 'a', 'one');
  await save('Shared', 'b', 'two');
  await save('Repeated', 'a', 'three');
  await memory.followTurns('a', () => new Set());
  expect(texts(memory)).toEqual(['Shared']);
});
