import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { RolloutFile } from '../src/file.js';
import { parseLines } from '../src/lines.js';
import { replay } from '../src/replay.js';
import { ThreadLog } from '../src/thread-log.js';

const sample = (name) => readFileSync(new URL(`fixtures/${name}.jsonl`, import.meta.url), 'utf8');
const LINES = (sample('rollout-v1') + sample('rollout-v1-later')).split(/(?<=\n)/);
/** A record of a later release, long enough to make a checkpoint due. */
const FILLER = `${JSON.stringify({ timestamp: '', type: 'filler', payload: 'x'.repeat(140_000) })}\n`;

/** A rollout that has a checkpoint after these lines. */
async function checkpointed(lines) {
  const folder = makeFolder();
  const [path, checkpointPath] = [join(folder, 'rollout'), join(folder, 'checkpoint')];
  writeFileSync(path, [...lines, FILLER].join(''));
  const open = async () => {
    const log = await ThreadLog.open(new RolloutFile(path, { checkpointPath }));
    await log.transact(() => [], { durable: true });
    await log.close();
    return log;
  };
  await open();
  const replayed = () => replay(parseLines(readFileSync(path)).records);
  return { path, checkpointPath, open, replayed };
}

test('wherever the checkpoint lies, the view is that of the whole rollout', async () => {
  for (let at = 1; at <= LINES.length; at += 2) {
    const { path, checkpointPath, open, replayed } = await checkpointed(LINES.slice(0, at));
    expect(existsSync(checkpointPath)).toBe(true);
    for (const more of [LINES.slice(at, at + 5), LINES.slice(at + 5)]) {
      writeFileSync(path, more.join(''), { flag: 'a' });
      expect((await open()).view).toStrictEqual(replayed());
    }
  }
});

test('that holds for a record that replay passes over, too', async () => {
  const { path, open, replayed } = await checkpointed(LINES);
  const record = { timestamp: '2030-01-01T00:00:00.000Z', type: 'files_restored', payload: {} };
  writeFileSync(path, `${JSON.stringify(record)}\n`, { flag: 'a' });
  expect((await open()).view).toStrictEqual(replayed());
});

test('closing saves a checkpoint, unless the thread has been deleted meanwhile', async () => {
  const { path, checkpointPath } = await checkpointed(LINES);
  const openLonger = () => {
    writeFileSync(path, FILLER.replace('x'.repeat(120_000), ''), { flag: 'a' });
    return ThreadLog.open(new RolloutFile(path, { checkpointPath }));
  };
  const earlier = readFileSync(checkpointPath);
  await (await openLonger()).close();
  expect(readFileSync(checkpointPath).equals(earlier)).toBe(false);
  const log = await openLonger();
  for (const file of [path, checkpointPath]) rmSync(file);
  await log.close();
  expect(existsSync(checkpointPath)).toBe(false);
});

test('what lies before the checkpoint is not read again', async () => {
  const { path, open, replayed } = await checkpointed(LINES);
  const view = replayed();
  writeFileSync(path, ' '.repeat(1000), { flag: 'r+' });
  expect((await open()).view).toStrictEqual(view);
});

test.each([
  ['the rollout has lost lines', ({ path }) => writeFileSync(path, [...LINES.slice(0, 9), FILLER, FILLER].join(''))],
  ['the rollout was cut short', ({ path }) => writeFileSync(path, LINES.slice(0, 9).join(''))],
  [
    'the checkpoint is damaged',
    ({ checkpointPath: file }) =>
      writeFileSync(file, readFileSync(file, 'latin1').replaceAll('user', 'lost'), 'latin1'),
  ],
])('if %s, the rollout decides', async (_, spoil) => {
  const thread = await checkpointed(LINES);
  spoil(thread);
  expect((await thread.open()).view).toStrictEqual(thread.replayed());
});

test('a damaged rollout says so each time that it is opened', async () => {
  const { open } = await checkpointed(LINES.with(5, 'damage\n'));
  expect((await open()).damage).toEqual([expect.stringContaining('cannot be read')]);
});
