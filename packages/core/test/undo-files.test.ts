import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { sandboxStatus } from '@epiphany/sandbox';
import { commitAll, eventually, git, makeFolder, readText, requires, writeFiles } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { GIT, LARGE, start, WAIT } from './undo-scene.js';

describe('what the user saves while a command runs', () => {
  const files = { 'a.txt': 'old\n', 'tests/t.py': 'old\n' };
  const saves = { 'tests/t.py': 'mine\n', 'tests/new.py': 'mine\n' };
  const command = `sed -i s/old/new/ a.txt; ls tests/; ${WAIT}`;

  test('stays, and is told apart in the report, the ledger and the block', async () => {
    const { rig, threadId, read, undo, during } = await start(files);
    await during(command, () => writeFiles(rig.cwd, saves));
    const { ledger } = await rig.state(threadId);
    expect([ledger.files, ledger.uncertain_files].map((list) => list.map(({ path }) => path))).toEqual([
      ['a.txt'],
      ['tests/new.py', 'tests/t.py'],
    ]);
    expect(await rig.session(threadId).state.prompt()).toContain('tests/t.py changed while `sed -i');

    expect(await undo()).toMatchObject({
      restoredPaths: ['a.txt'],
      uncertainPaths: ['tests/new.py', 'tests/t.py'],
      skipReasons: { 'tests/t.py': expect.stringMatching(/^changed while `sed -i .*` ran$/) },
      complete: false,
    });
    expect(read('a.txt', ...Object.keys(saves))).toEqual(['old\n', 'mine\n', 'mine\n']);
  });

  test('goes back on request, and can be brought back after later turns', async () => {
    const { rig, read, turn, undo, during } = await start(files);
    await during(command, () => writeFiles(rig.cwd, saves));
    expect(await undo({ includeUncertain: true })).toMatchObject({ complete: true });
    expect(read(...Object.keys(saves))).toEqual(['old\n', null]);
    await turn(shell('rm -r tests'));
    await rig.restart();
    const data = await rig.setAside();
    await rig.bringBack(data.filter(({ path }) => path.endsWith('.py')).map(({ id }) => id));
    expect(read(...Object.keys(saves))).toEqual(['mine\n', 'mine\n']);
  });

  test('is what a later edit of the same file goes back to', async () => {
    const { rig, read, turn, undo, during } = await start(files);
    await during(WAIT, () => writeFiles(rig.cwd, saves));
    await turn(patch('*** Update File: tests/t.py', '@@', ' mine', '+agent'));
    await undo({ numTurns: 2 });
    expect(read('tests/t.py')).toEqual(['mine\n']);
  });

  test('stays though a command that is still running once wrote the file', async () => {
    const { rig, read, turn, undo } = await start(files);
    const wrote = async () => (await eventually(() => read('a.txt')[0] === 'new\n'), 'Done.');
    await turn(shell('sed -i s/old/new/ a.txt; sleep 600', { yield_time_ms: 1 }), wrote);
    writeFiles(rig.cwd, { 'a.txt': 'mine\n' });
    expect(await undo()).toMatchObject({ restoredPaths: [], skippedPaths: ['a.txt'] });
  });
});

const { available } = await sandboxStatus();
describe.runIf(requires('bubblewrap', available && process.platform === 'linux', "the tests of a script's writes"))(
  'in the sandbox',
  () => {
    test("a script's writes are known, and the user's saves beside them stay", async () => {
      const script =
        'echo made > made.txt; echo more >> a.txt; mv old new; touch waiting; until [ -e go ]; do sleep 0.01; done';
      const { rig, threadId, read, undo } = await start(
        { 'gen.sh': script, 'a.txt': 'old\n', 'old/b': 'b' },
        { sandbox: 'workspace-write' },
      );
      const { ended } = await rig.begin(threadId, 'Work', shell('sh gen.sh'));
      await eventually(() => existsSync(join(rig.cwd, 'waiting')));
      writeFiles(rig.cwd, { go: 'mine' });
      await ended();
      expect(await undo()).toMatchObject({
        restoredPaths: ['a.txt', 'made.txt', 'new/b', 'old/b', 'waiting'],
        uncertainPaths: ['go'],
      });
      expect(read('a.txt', 'old/b', 'go')).toEqual(['old\n', 'b', 'mine']);
    });
  },
);

describe('undo never leaves less than there was', () => {
  test('a large file that a command names is kept', async () => {
    const { rig, read, turn, undo } = await start();
    writeFiles(rig.cwd, { 'data.csv': LARGE });
    await turn(shell('gzip data.csv'));
    expect(await undo()).toMatchObject({ restoredPaths: ['data.csv', 'data.csv.gz'], complete: true });
    expect([readFileSync(join(rig.cwd, 'data.csv')).equals(LARGE), ...read('data.csv.gz')]).toEqual([true, null]);
  });

  test('what a script made of a large file stays, also on request', async () => {
    const { rig, turn, undo } = await start({ 'pack.sh': 'gzip data.csv' });
    writeFiles(rig.cwd, { 'data.csv': LARGE });
    await turn(shell('sh pack.sh'));
    const report = await undo({ includeUncertain: true });
    expect(report).toMatchObject({ restoredPaths: [], skippedPaths: ['data.csv', 'data.csv.gz'] });
    expect(report.skipReasons['data.csv.gz']).toContain('also destroyed data.csv');
  });

  test('a large file that the agent made is set aside before it goes', async () => {
    const { rig, turn, undo } = await start();
    await turn(shell('head -c 18000000 /dev/zero > out.bin'));
    expect(await undo()).toMatchObject({ restoredPaths: ['out.bin'] });
    expect(await rig.setAside()).toMatchObject([{ bytes: 18_000_000 }]);
  });

  test('a file that was moved in from outside and edited goes home', async () => {
    const { read, turn, undo } = await start();
    const outside = makeFolder({ notes: 'old\n' });
    await turn(shell(`mv ${outside}/notes x && sed -i s/old/new/ x`));
    await undo();
    expect([readText(outside, 'notes'), ...read('x')]).toEqual(['old\n', null]);
  });
});

describe('ignored files', () => {
  const files = {
    '.gitignore': '.env\nlocal/\nnode_modules/\n',
    '.env': 'A=mine\n',
    '.env.example': 'A=\n',
    'local/n': 'n',
    'node_modules/p/i.js': 'p',
  };

  test.each(['cp .env.example .env', 'mv .env x && sed -i s/mine/other/ x'])(
    'come back after %s, and are in no output',
    async (command) => {
      const { rig, read, turn, undo } = await start(files);
      await turn(shell(command));
      expect(JSON.stringify(rig.outputs())).not.toContain('mine');
      expect(await undo()).toMatchObject({ complete: true });
      expect(read('.env', 'x')).toEqual(['A=mine\n', null]);
    },
  );

  test('come back after git clean, and the loss of a large folder is named', async () => {
    const { turn, undo } = await start(files);
    await turn(shell('git clean -fdx'));
    expect(await undo()).toMatchObject({
      restoredPaths: ['.env', 'local/n'],
      skipReasons: { 'node_modules/': expect.stringContaining('lost') },
      complete: false,
    });
  });

  test('in a large folder come back if they are named, and are reported if they are not', async () => {
    const { read, turn, undo } = await start({ ...files, 'hack.sh': 'echo q > node_modules/p/i.js' });
    await turn(shell('sed -i s/p/q/ node_modules/p/i.js'));
    expect(await undo()).toMatchObject({ restoredPaths: ['node_modules/p/i.js'], complete: true });
    expect(read('node_modules/p/i.js')).toEqual(['p']);
    await turn(shell('sh hack.sh'));
    expect(await undo()).toMatchObject({ skippedPaths: ['node_modules/'], complete: false });
  });
});

describe('what git moved', () => {
  async function withBranch() {
    const scene = await start({ 'a.txt': 'main\n', 'same.txt': 'old\n' });
    git(scene.rig.cwd, 'switch', '-qc', 'other');
    writeFiles(scene.rig.cwd, { 'a.txt': null, 'b.txt': 'other\n' });
    commitAll(scene.rig.cwd);
    git(scene.rig.cwd, 'switch', '-q', 'main');
    return scene;
  }

  test('by a switch is left alone, even on request, and the edits after it go back', async () => {
    const { read, turn, undo } = await withBranch();
    await turn(shell('git switch other && echo new > same.txt'), shell('echo more >> b.txt'));
    expect(await undo({ includeUncertain: true })).toMatchObject({
      skippedPaths: ['a.txt', 'b.txt'],
      warnings: [expect.stringContaining('`git switch main`')],
    });
    expect(read('a.txt', 'b.txt', 'same.txt')).toEqual([null, 'other\n', 'old\n']);
  });

  test("by the user's switch since is not written over", async () => {
    const { rig, read, turn, undo } = await withBranch();
    await turn(shell('rm a.txt; echo new > same.txt'));
    git(rig.cwd, 'switch', '-q', 'other');
    expect((await undo()).skipReasons['a.txt']).toContain('switched');
    expect(read('a.txt', 'same.txt')).toEqual([null, 'old\n']);
  });

  test('by a stash pop stays, and a stash that was popped again is no obstacle', async () => {
    const { rig, read, turn, undo } = await start({ 'a.txt': 'old\n' });
    writeFiles(rig.cwd, { 'a.txt': 'mine\n', 'new.txt': 'mine\n' });
    git(rig.cwd, 'stash', '-u');
    await turn(shell('git stash pop'));
    expect(await undo({ includeUncertain: true })).toMatchObject({
      restoredPaths: [],
      warnings: [expect.stringContaining('`git stash store ')],
    });
    await turn(shell('echo agent > a.txt'), shell(`${GIT} stash`), shell('git stash pop'));
    expect(await undo()).toMatchObject({ restoredPaths: ['a.txt'], warnings: [], complete: true });
    expect(read('a.txt', 'new.txt')).toEqual(['mine\n', 'mine\n']);
  });

  test('by a hard reset stays, and the uncommitted work that it destroyed is within reach', async () => {
    const { rig, read, turn, undo } = await withBranch();
    writeFiles(rig.cwd, { 'a.txt': 'mine\n', 'same.txt': 'mine\n' });
    await turn(shell('git reset --hard other'));
    expect(await undo()).toMatchObject({
      restoredPaths: ['same.txt'],
      warnings: [expect.stringContaining('git reset --keep')],
    });
    const data = await rig.setAside();
    await rig.bringBack([data.find(({ path }) => path.endsWith('a.txt')).id]);
    expect(read('a.txt', 'same.txt')).toEqual(['mine\n', 'mine\n']);
  });

  test('is nothing after a plain commit: the files go back, and the commit is named', async () => {
    const { rig, read, turn, undo } = await start({ 'a.txt': 'old\n' });
    await turn(shell(`echo new > a.txt && ${GIT} commit -qam Mend`));
    const commit = git(rig.cwd, 'rev-parse', '--short=7', 'HEAD').trim();
    expect(await undo()).toMatchObject({
      warnings: [expect.stringContaining(`The commit ${commit} Mend stays`)],
      complete: true,
    });
    expect(read('a.txt')).toEqual(['old\n']);
  });
});

test('from a subfolder, edits are undone wherever they lie', async () => {
  const threadParams = ({ cwd }) => ({ cwd: join(cwd, 'src') });
  const { read, turn, undo } = await start({ 'src/a': 'old\n', 'tests/t.py': 'old\n', top: 'old\n' }, { threadParams });
  const outside = makeFolder({ far: 'old\n' });
  const edits = ['a', '../tests/t.py', `${outside}/far`].flatMap((path) => [
    `*** Update File: ${path}`,
    '@@',
    '-old',
    '+new',
  ]);
  await turn(patch(...edits), shell('echo new > ../top'));
  expect((await undo()).restoredPaths).toEqual([`${outside}/far`, 'a', '../tests/t.py', '../top']);
  expect([...read('src/a', 'tests/t.py', 'top'), readText(outside, 'far')]).toEqual(Array(4).fill('old\n'));
});

test.each(['fork', 'parent'])('the %s leaves the files of a common turn once the other has gone on', async (undoer) => {
  const { rig, threadId: parent, read, turn, undo } = await start();
  await turn(patch('*** Add File: lib.txt', '+lib'));
  const fork = (await rig.fork(parent)).id;
  const [threadId, other] = undoer === 'fork' ? [fork, parent] : [parent, fork];
  await rig.turn(other, 'Build on it', patch('*** Add File: app.txt', '+app'));
  await rig.turn(threadId, 'Own', patch('*** Add File: own.txt', '+own'));
  expect(await undo({ numTurns: 2 }, threadId)).toMatchObject({
    restoredPaths: ['own.txt'],
    skipReasons: { 'lib.txt': expect.stringContaining(other) },
  });
  expect(read('lib.txt', 'app.txt')).toEqual(['lib\n', 'app\n']);
});

test('after its folder was renamed, a thread is listed there and restores its files', async () => {
  const threadParams = ({ cwd }) => ({ cwd: join(cwd, 'project') });
  const { rig, threadId, read, turn, undo } = await start({ 'project/a': 'old\n' }, { git: false, threadParams });
  await turn(shell('echo new > a'));
  await rig.restart();
  renameSync(join(rig.cwd, 'project'), join(rig.cwd, 'renamed'));
  mkdirSync(join(rig.cwd, 'other'));
  rig.harness.visit(join(rig.cwd, 'renamed'));
  const listed = rig.harness.threads.list(false).map((thread) => [thread.meta.id, rig.harness.folderOf(thread)]);
  expect(listed).toEqual([[threadId, join(rig.cwd, 'renamed')]]);
  await rig.resume(threadId);
  expect(await undo()).toMatchObject({ restoredPaths: ['a'], complete: true });
  expect(read('renamed/a')).toEqual(['old\n']);
});

test('a rewind that is no longer the one that was previewed is refused', async () => {
  const { rig, threadId, read, turn } = await start();
  const { id: beforeTurnId } = await turn(shell('echo 1 > a'));
  const preview = () => rig.preview(threadId, { beforeTurnId });
  const revert = ({ planId }) => rig.rewind(threadId, { beforeTurnId, restoreFiles: true, expectedPlanId: planId });
  const first = await preview();
  await turn('Only words.');
  await expect(revert(first)).rejects.toMatchObject({ code: 'previewOutdated' });
  expect([...read('a'), (await rig.read(threadId)).turns.length]).toEqual(['1\n', 2]);
  expect(await revert(await preview())).toMatchObject({ restoredPaths: ['a'] });
});

test('past its cap the store drops the oldest versions, says so, and still undoes the latest turn', async () => {
  const { rig, turn, undo } = await start({ big: randomBytes(400_000) }, { config: 'snapshots_max_mb = 1' });
  for (let count = 0; count < 6; count++) await turn(shell('echo more >> big'), shell('echo again >> big'));
  const files = readdirSync(join(rig.home, 'snapshots'), { recursive: true }).map((name) =>
    statSync(join(rig.home, 'snapshots', name)),
  );
  expect(files.filter(({ size }) => size > 400_000).length).toBeLessThanOrEqual(4);
  expect(rig.warnings()).toContainEqual(expect.stringContaining('over 1 MB'));
  expect(await undo()).toMatchObject({ restoredPaths: ['big'] });
  expect(await undo({ numTurns: 5 })).toMatchObject({ complete: false, warnings: [expect.stringContaining('pruned')] });
});

test('a patch that splits a hard link says so', async () => {
  const { rig, turn } = await start({ a: 'old\n' });
  linkSync(join(rig.cwd, 'a'), join(rig.cwd, 'b'));
  await turn(call('apply_patch', { input: '*** Begin Patch\n*** Update File: a\n@@\n-old\n+new\n*** End Patch' }));
  expect([rig.outputs()[0], rig.warnings()[0]]).toEqual(Array(2).fill(expect.stringContaining('a was a hard link')));
});
