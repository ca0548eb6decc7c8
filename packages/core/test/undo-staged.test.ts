import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { commitAll, git, writeFiles } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { expect, test } from 'vitest';
import { GIT, start } from './undo-scene.js';

test.each([
  ['', 'git mv src/a "src/a b"', "`git reset -- src/a 'src/a b'`"],
  ['', 'git checkout HEAD~ -- src/a', '`git reset -- src/a`'],
  ['', 'echo 3 > src/a && git add src/a', '`git reset -- src/a`'],
  ['src', 'git rm -q a', '`git -C .. reset -- src/a`'],
])('in %j, undo says what `%s` left staged, and its advice works', async (folder, command, advice) => {
  const threadParams = (rig) => ({ cwd: join(rig.cwd, folder) });
  const { rig, turn, undo } = await start({ 'src/a': '1\n', 'src/b': '' }, { threadParams });
  writeFiles(rig.cwd, { 'src/a': '2\n' });
  commitAll(rig.cwd);
  await turn(shell(command));
  expect((await undo({ includeUncertain: true })).warnings).toEqual([expect.stringContaining(advice)]);
  execSync(advice.slice(1, -1), threadParams(rig));
  expect(git(rig.cwd, 'status', '--short')).toBe('');
});

test('what the user staged, and what was committed, is not called staged', async () => {
  const { rig, turn, undo } = await start({ a: '1\n', b: '1\n', c: '1\n' });
  writeFiles(rig.cwd, { a: 'staged\n', b: 'staged\n' });
  git(rig.cwd, 'add', '.');
  writeFiles(rig.cwd, { b: 'staged, and more\n' });
  await turn(shell(`echo x > a; echo x > b; echo x > c; ${GIT} commit -qm Mine c`));
  expect(await undo()).toMatchObject({ restoredPaths: ['a', 'b', 'c'], warnings: [expect.stringContaining('Mine')] });
});
