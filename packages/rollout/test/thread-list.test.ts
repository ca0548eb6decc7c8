import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeFolder } from '@epiphany/test-kit';
import { expect, onTestFinished, test } from 'vitest';
import { Home, ThreadList, ThreadStore } from '../src/index.js';

const SAMPLE = readFileSync(new URL('fixtures/rollout-v1.jsonl', import.meta.url));
const named = (name) =>
  `${JSON.stringify({ timestamp: '2026-01-01T00:00:00.000Z', type: 'thread_name', payload: { name } })}\n`;

test('a long list that is kept equals a new one, whatever happens to the files', () => {
  const home = new Home(makeFolder());
  const pathOf = (n, day = '01') => home.path('sessions', '2026', '01', day, `rollout-2026-01-${day}T${n}.jsonl`);
  const add = (path) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, SAMPLE);
  };
  for (let n = 0; n < 205; n++) add(pathOf(n));
  const kept = new ThreadList(home, new ThreadStore(home));
  onTestFinished(() => kept.close());
  const summary = (list) =>
    list
      .list(false)
      .map(({ path, name, size }) => `${path} ${name} ${size}`)
      .sort();
  const away = join(makeFolder(), 'day');

  for (const change of [
    () => {},
    () => {},
    () => appendFileSync(pathOf(1), named('first')),
    () => add(pathOf(0, '02')),
    () => appendFileSync(pathOf(0, '02'), named('second')),
    () => rmSync(pathOf(2)),
    () => writeFileSync(pathOf(3), ''),
    () => writeFileSync(pathOf(3), SAMPLE),
    () => renameSync(dirname(pathOf(0, '02')), away),
    () => symlinkSync(away, dirname(pathOf(0, '02'))),
    () => appendFileSync(pathOf(0, '02'), named('third')),
  ]) {
    change();
    expect(summary(kept)).toEqual(summary(new ThreadList(home, new ThreadStore(home))));
  }
  expect(summary(kept).filter((line) => / (first|third) /.test(line))).toHaveLength(2);
});
