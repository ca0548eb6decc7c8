import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git, makeRepository, readText, writeFiles } from '@epiphany/test-kit';
import { patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startRig, text } from './rig.js';

const observe = { mode: { name: 'observe' } };
const undo = (rig, threadId) => rig.rewind(threadId, { numTurns: 1, restoreFiles: true, keepRules: true });
const edit = (path, from, to) => patch(`*** Update File: ${path}`, '@@', `-${from}`, `+${to}`);

test("a rewind undoes a patch, a sed and a new file, and keeps the user's own edit", async () => {
  const files = { 'patched.txt': 'old\n', 'sed.txt': 'old\n', 'mine.txt': 'old\n', 'both.txt': 'old\n' };
  const rig = await startRig({ files });
  const threadId = await rig.thread(observe);
  await rig.turn(
    threadId,
    'Change things',
    edit('patched.txt', 'old', 'new'),
    shell('sed -i.bak s/old/new/ sed.txt both.txt && rm *.bak'),
    shell('mkdir made && echo new > made/new.txt'),
  );
  writeFiles(rig.cwd, { 'mine.txt': 'mine\n', 'both.txt': 'new, and mine\n' });

  expect(await undo(rig, threadId)).toMatchObject({
    restoredPaths: ['made/new.txt', 'patched.txt', 'sed.txt'],
    skippedPaths: ['both.txt'],
    warnings: [],
  });
  expect(Object.keys(files).map((path) => readText(rig.cwd, path))).toEqual([
    'old\n',
    'old\n',
    'mine\n',
    'new, and mine\n',
  ]);
  expect(existsSync(join(rig.cwd, 'made'))).toBe(false);
});

test('a rule stays when the turn before it is undone, and the model hears of it', async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'Before' });
  await rig.turn(threadId, 'one');
  await rig.turn(threadId, 'two');
  const rule = { id: 'db', description: 'Leave db/ alone', status: 'assumed' };
  await rig.update(threadId, { objective: 'After', invariants: [rule], mode: { name: 'enforce' } });

  const { thread } = await undo(rig, threadId);
  expect(thread.epiphanyState).toMatchObject({
    objective: 'After',
    invariants: [rule],
    mode: { name: 'enforce' },
    revision: 4,
  });
  await rig.turn(threadId, 'three');
  expect(rig.sent().at(-2)).toContain('Leave db/ alone');
});

describe('with two threads in one folder', () => {
  test("one's rewind leaves the other's patches alone", async () => {
    const rig = await startRig({ files: { 'a.txt': 'old\n', 'b.txt': 'old\n' } });
    const [one, other] = [await rig.thread(observe), await rig.thread(observe)];
    const meanwhile = async () => {
      await rig.turn(other, 'Change b', edit('b.txt', 'old', 'new'), 'Done.');
      return 'Done.';
    };
    await rig.turn(one, 'Change a', edit('a.txt', 'old', 'new'), meanwhile);
    expect(await undo(rig, one)).toMatchObject({ restoredPaths: ['a.txt'], skippedPaths: [] });
    expect([readText(rig.cwd, 'a.txt'), readText(rig.cwd, 'b.txt')]).toEqual(['old\n', 'new\n']);
  });

  test.each(['a command', 'a rewind'])(
    "what changes during one's command by %s of the other is reported, not guessed",
    async (way) => {
      const rig = await startRig({ files: { 'b.txt': 'old\n' } });
      const [one, other] = [await rig.thread(observe), await rig.thread(observe)];
      await rig.turn(other, 'Change b', shell('echo first > b.txt'));
      rig.model.play(shell('echo a > a.txt; until [ -e .git/go ]; do sleep 0.01; done'));
      await rig.session(one).startTurn(text('Wait'));
      await vi.waitUntil(() => existsSync(join(rig.cwd, 'a.txt')), { timeout: 30_000, interval: 5 });
      await (way === 'a rewind' ? undo(rig, other) : rig.turn(other, 'Again', shell('echo second > b.txt')));
      writeFiles(rig.cwd, { '.git/go': '' });
      await rig.until('turnCompleted', ({ threadId }) => threadId === one);

      const report = await undo(rig, one);
      expect(report).toMatchObject({ restoredPaths: ['a.txt'], uncertainPaths: ['b.txt'] });
      expect(report.skipReasons['b.txt']).toContain('changed while');
      expect(readText(rig.cwd, 'b.txt')).toBe(way === 'a rewind' ? 'old\n' : 'second\n');
    },
  );
});

describe('a rewind says so, and touches no file', () => {
  async function expectRefusal(rig, threadId, why) {
    const preview = await rig.preview(threadId);
    const report = await undo(rig, threadId);
    expect(report).toMatchObject({ restoredPaths: [], warnings: [expect.stringContaining(why)] });
    expect(report.skippedPaths).toContain('new.txt');
    expect(preview.warnings).toEqual(report.warnings);
    expect(rig.warnings().at(-1)).toBe(report.warnings[0]);
    expect([readText(rig.cwd, 'a.txt'), readText(rig.cwd, 'new.txt')]).toEqual(['changed\n', 'new\n']);
  }

  test('if the snapshot was pruned', async () => {
    const rig = await startRig({ files: { 'a.txt': 'old\n' } });
    const threadId = await rig.thread(observe);
    await rig.turn(threadId, 'Change things', shell('echo changed > a.txt; echo new > new.txt'));
    await rig.restart(threadId);
    rmSync(join(rig.home, 'snapshots'), { recursive: true });
    await expectRefusal(rig, threadId, 'pruned');
  });

  test('if a snapshot failed', async () => {
    const rig = await startRig({ files: { 'a.txt': 'old\n' } });
    const threadId = await rig.thread(observe);
    const breakStore = () => {
      writeFiles(rig.home, { snapshots: null });
      writeFiles(rig.home, { snapshots: 'a file where the store should be' });
      return shell('echo changed > a.txt');
    };
    await rig.turn(threadId, 'Change things', shell('echo new > new.txt'), breakStore);
    expect(rig.warnings()).toEqual([expect.stringContaining('No snapshot could be taken')]);
    await expectRefusal(rig, threadId, 'snapshot failed');
  });
});

test.each(['the model', 'the user'])(
  'a file that was ignored is never deleted once %s has changed the rules',
  async (who) => {
    const rig = await startRig({
      files: { '.gitignore': '.env\nlocal/\n', '.env': 'SECRET=1\n', 'local/notes': 'mine\n' },
    });
    const threadId = await rig.thread(observe);
    await rig.turn(
      threadId,
      'Change things',
      shell(`echo new > new.txt; ${who === 'the model' ? ': > .gitignore' : ''}`),
    );
    if (who === 'the user') writeFiles(rig.cwd, { '.gitignore': '' });
    expect((await undo(rig, threadId)).restoredPaths).toContain('new.txt');
    expect([readText(rig.cwd, '.env'), readText(rig.cwd, 'local/notes')]).toEqual(['SECRET=1\n', 'mine\n']);
  },
);

test('files with a non-ASCII name, with CRLF under .gitattributes and in a nested clone come back byte for byte', async () => {
  const files = { 'naïve 文件.txt': 'é\n', 'dos.txt': 'one\r\ntwo\nthree\r\n', 'clone/inner.txt': 'inner\r\n' };
  const rig = await startRig({ files: { '.gitattributes': '* text=auto eol=lf\n' } });
  writeFiles(rig.cwd, files);
  git(join(rig.cwd, 'clone'), 'init', '-q');
  commitAll(join(rig.cwd, 'clone'));
  const threadId = await rig.thread(observe);
  await rig.turn(threadId, 'Change things', shell('for file in *.txt clone/*.txt; do echo new > "$file"; done'));
  expect((await undo(rig, threadId)).restoredPaths).toEqual(Object.keys(files).sort());
  for (const [path, content] of Object.entries(files)) expect(readText(rig.cwd, path)).toBe(content);
});

test("under a git hook's variables, no byte of the user's .git or of a submodule's changes", async () => {
  const rig = await startRig({ files: { 'a.txt': 'old\n' } });
  git(
    rig.cwd,
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    '-q',
    makeRepository({ 'b.txt': 'old\n' }),
    'sub',
  );
  const gitFiles = () =>
    readdirSync(join(rig.cwd, '.git'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [parentPath, name, readFileSync(join(parentPath, name), 'hex')]);
  const before = gitFiles();
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('GIT_INDEX_FILE', join(rig.cwd, '.git/index'));
  vi.stubEnv('GIT_DIR', join(rig.cwd, '.git'));

  const threadId = await rig.thread(observe);
  await rig.turn(threadId, 'Change things', shell('echo new | tee a.txt sub/b.txt'));
  expect((await undo(rig, threadId)).restoredPaths).toEqual(['a.txt', 'sub/b.txt']);
  expect(gitFiles()).toEqual(before);
});
