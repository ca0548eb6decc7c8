import { readFileSync, writeFileSync } from 'node:fs';
import { readText } from '@epiphany/test-kit';
import { patch, shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

/** Format 1 had of a change only its path and its two versions. */
function inFormat1(line) {
  const record = JSON.parse(line);
  if (record.type !== 'file_changes') return line;
  const changes = record.payload.changes.map(({ path, before, after }) => ({ path, before, after }));
  return JSON.stringify({ ...record, payload: { changes, ongoing: record.payload.ongoing } });
}

test("in format 1, a change is a command's if the command names the file, and else uncertain", async () => {
  const files = { named: 'old\n', unnamed: 'old\n', patched: 'old\n' };
  const rig = await startRig({ files: { ...files, 'gen.sh': 'echo new > unnamed' } });
  const threadId = await rig.thread({ mode: { name: 'observe' } });
  const edit = patch('*** Update File: patched', '@@', '-old', '+new');
  await rig.turn(threadId, 'Work', shell('sed -i s/old/new/ named; sh gen.sh'), edit);
  const { path } = await rig.read(threadId);
  await rig.restart();
  writeFileSync(path, readFileSync(path, 'utf8').replace(/.+/g, inFormat1));

  await rig.resume(threadId);
  expect(await rig.rewind(threadId, { numTurns: 1, restoreFiles: true })).toMatchObject({
    restoredPaths: ['named', 'patched'],
    uncertainPaths: ['unnamed'],
    skipReasons: { unnamed: expect.stringMatching(/^changed while `sed -i /) },
  });
  expect(Object.keys(files).map((name) => readText(rig.cwd, name))).toEqual(['old\n', 'new\n', 'old\n']);
});
