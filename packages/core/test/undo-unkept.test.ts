import { appendFileSync, linkSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, makeFolder, writeFiles } from '@epiphany/test-kit';
import { patch, shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { LARGE, start } from './undo-scene.js';

// What snapshots do not keep is named, and nothing is removed that may be all that is left of it.

test('the copy of a large file stays if a later command deleted the original, and an edit still goes back', async () => {
  const { rig, read, turn, undo } = await start({ 'drop.sh': 'rm data.csv' });
  writeFiles(rig.cwd, { 'data.csv': LARGE });
  await turn(shell('gzip -c data.csv > copy.gz'), patch('*** Add File: note', '+x'), shell('sh drop.sh'));
  expect(await undo({ includeUncertain: true })).toMatchObject({
    restoredPaths: ['note'],
    skipReasons: { 'copy.gz': expect.stringContaining('data.csv'), 'data.csv': expect.stringContaining('lost') },
  });
  expect(read('copy.gz')).not.toEqual([null]);
});

test('a renamed folder stays whole if a part of it is not kept', async () => {
  const { read, turn, undo } = await start({
    '.gitignore': 'node_modules/\n',
    'app/a': 'a',
    'app/node_modules/p': 'p',
  });
  await turn(shell('mv app web'));
  expect(await undo()).toMatchObject({
    restoredPaths: [],
    skipReasons: { 'web/a': expect.stringContaining('app/ was moved to web/') },
    complete: false,
  });
  expect(read('web/a', 'web/node_modules/p', 'app/a')).toEqual(['a', 'p', null]);
});

test.runIf(process.platform === 'linux')('the loss of a file whose name is not UTF-8 is named', async () => {
  const { rig, turn, undo } = await start({ 'docs/a': 'a' });
  writeFileSync(Buffer.concat([Buffer.from(`${rig.cwd}/docs/caf`), Buffer.of(0xe9)]), 'mine');
  await turn(shell('rm -r docs'));
  expect(await undo()).toMatchObject({
    restoredPaths: ['docs/a'],
    skipReasons: { 'docs/caf\uFFFD': expect.stringMatching(/lost.*not UTF-8/) },
    complete: false,
  });
  expect(readdirSync(join(rig.cwd, 'docs'))).toEqual(['a']);
});

test('a large ignored file that keeps growing is still kept for the command that names it', async () => {
  const { rig, read, turn, undo } = await start({ '.gitignore': '*.log\n' });
  writeFiles(rig.cwd, { 'app.log': LARGE });
  await turn(shell('true'));
  appendFileSync(join(rig.cwd, 'app.log'), 'more');
  await turn(shell('true'), shell('rm app.log'));
  expect(await undo()).toMatchObject({ restoredPaths: ['app.log'], complete: true });
  expect(read('app.log')[0].length).toBe(LARGE.length + 4);
});

test('a deleted branch or tag is named, with the command that brings it back', async () => {
  const { rig, turn, undo } = await start({ a: 'a' });
  git(rig.cwd, 'branch', 'fix/one');
  git(rig.cwd, 'pack-refs', '--all');
  git(rig.cwd, 'tag', 'v1');
  const commit = git(rig.cwd, 'rev-parse', '--short=7', 'HEAD').trim();
  await turn(shell('git branch -D fix/one; git tag -d v1'));
  expect((await undo()).warnings).toEqual([
    expect.stringContaining(`git branch fix/one ${commit}`),
    expect.stringContaining(`git tag v1 ${commit}`),
  ]);
});

test('a restore that splits a hard link says so', async () => {
  const { rig, turn, undo } = await start({ a: 'old\n' });
  linkSync(join(rig.cwd, 'a'), join(makeFolder(), 'b'));
  await turn(shell('echo new >> a'));
  expect(await undo()).toMatchObject({
    restoredPaths: ['a'],
    warnings: [expect.stringContaining('a was a hard link')],
  });
});

test("an unconfined script's writes outside the project are not passed off as no change", async () => {
  const { turn, undo } = await start({ 'far.sh': `echo x > ${makeFolder()}/far` });
  await turn(shell('sh far.sh'));
  expect(await undo()).toMatchObject({ restoredPaths: [], beyondProject: expect.stringContaining('`sh far.sh`') });
});
