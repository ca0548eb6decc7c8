import { chmodSync, lstatSync, readdirSync, renameSync, symlinkSync, truncateSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sandboxStatus } from '@epiphany/sandbox';
import { git, makeFolder, requires, writeFiles } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test, vi } from 'vitest';
import { spawn, startRig } from './rig.js';

const hasSandbox = requires('a sandbox', (await sandboxStatus()).available, 'the tests of confined specialists');
const ESCALATED = { sandbox_permissions: 'require_escalated' };
const stamps = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => [name, lstatSync(join(folder, name)).ctimeMs]);
/** Enough files for a folder to be linked to, not copied. */
const many = (folder) => Object.fromEntries(Array.from({ length: 510 }, (_, n) => [`${folder}/${n}`, '']));

test("a copy has uncommitted work and git's history, is of the same project, and never writes the user's .git", async () => {
  const rig = await startRig({ files: { 'a.txt': 'old\n', '.gitignore': '*.local\n' } });
  rig.write({ 'a.txt': 'unsaved\n', 'untracked.txt': 'new\n', 'x.local': 'setting\n' });
  const before = stamps(join(rig.cwd, '.git'));
  let project;
  await rig.turn({
    parent: [spawn('a')],
    a: [
      shell(
        'cat untracked.txt x.local; git diff; git log --format=%s; git add -A; node -e "fs.writeFileSync(process.argv[1], String())" y.local',
      ),
      () => ((project = rig.agents.harness.sessions.get(rig.task('a').id).workspace.projectId), 'Done.'),
    ],
  });
  expect(rig.heardBy('a')).toMatch(/new\nsetting\n.*-old\n\+unsaved\nStart/s);
  expect(project).toBe(rig.parent.workspace.projectId);
  expect(stamps(join(rig.cwd, '.git'))).toEqual(before);
  expect([rig.task('a').status, rig.read('y.local')]).toEqual(['done', null]);
  expect(rig.heardBy('parent')).toContain('were not kept: y.local');
});

test('workspace links and an editable install lead into the copy', async () => {
  const rig = await startRig({
    files: { '.gitignore': 'node_modules/\n.venv/\n', 'lib/index.js': "module.exports = 'old';\n" },
  });
  const site = '.venv/lib/python3.12/site-packages';
  rig.write({
    ...many('node_modules/dep/data'),
    ...many(`${site}/big`),
    'node_modules/dep/index.js': "module.exports = 'dep';\n",
    'node_modules/@my/.keep': '',
    '.venv/pyvenv.cfg': '',
    '.venv/bin/tool': `#!/bin/sh\ncat ${rig.cwd}/lib/index.js\n`,
    [`${site}/__editable__.lib.pth`]: `${rig.cwd}/lib\n${rig.cwd}-other\n`,
  });
  chmodSync(join(rig.cwd, '.venv/bin/tool'), 0o755);
  symlinkSync('../../lib', join(rig.cwd, 'node_modules/@my/lib'));
  symlinkSync(join(rig.cwd, 'lib'), join(rig.cwd, 'node_modules/absolute'));
  vi.stubEnv('PATH', `${rig.cwd}/.venv/bin:${process.env.PATH}`);
  const loads = `node -p "['dep', '@my/lib', 'absolute'].map(require).join()"`;
  await rig.turn({
    parent: [spawn('a')],
    a: [shell(`echo "module.exports = 'new';" > lib/index.js; ${loads}; tool; cat ${site}/*.pth`)],
  });
  expect(rig.heardBy('a')).toMatch(/dep,new,new\nmodule.exports = 'new';\n.*\/copies\/.*\/lib\n/);
  expect(rig.heardBy('a')).toContain(`\n${rig.cwd}-other`);
  expect(rig.task('a').files).toMatchObject([{ path: 'lib/index.js' }]);
});

test('a linked worktree is copied with its own branch', async () => {
  const rig = await startRig({ files: { 'a.txt': 'a\n' } });
  const other = join(makeFolder(), 'other');
  git(rig.cwd, 'worktree', 'add', '-q', '-b', 'side', other);
  await rig.parent.configure({ cwd: other });
  await rig.turn({ parent: [spawn('a')], a: [shell('echo b > a.txt; git status -sb')] });
  expect(rig.heardBy('a')).toContain('## side\n M a.txt');
  expect(git(other, 'status', '-s')).toBe(' M a.txt\n');
});

test('if no copy can be made, the spawn fails and nothing runs', async () => {
  const rig = await startRig();
  writeFiles(rig.home, { copies: 'in the way' });
  await rig.turn({ parent: [spawn('a')] });
  expect(rig.heardBy('parent')).toContain('"a" did not start. No copy of the workspace could be made');
  expect(rig.requests.a).toBeUndefined();
});

test('an edit that names the live folder is refused', async () => {
  const rig = await startRig();
  await rig.turn({ parent: [spawn('a')], a: [patch(`*** Add File: ${rig.cwd}/a.txt`, '+a')] });
  expect(rig.heardBy('a')).toContain('Work in your copy');
  expect(rig.read('a.txt')).toBeNull();
});

describe.runIf(hasSandbox)('in the sandbox', () => {
  test("a command can change neither the workspace nor its dependencies, and the user's hidden files stay hidden", async () => {
    const files = { '.gitignore': 'node_modules/\n', 'a.txt': 'old\n', 'private/key.txt': 'made-up-words\n' };
    const rig = await startRig({ files, sandbox: 'workspace-write', config: 'hidden_paths = ["private"]' });
    rig.write({ ...many('node_modules/dep/data'), 'node_modules/dep/index.js': 'dep\n' });
    await rig.turn({
      parent: [spawn('a')],
      a: [
        shell(
          `echo x >> node_modules/dep/index.js; echo x > ${rig.cwd}/x.txt; cat private/key.txt ${rig.cwd}/private/key.txt; echo new > a.txt`,
        ),
      ],
    });
    expect(['node_modules/dep/index.js', 'x.txt', 'a.txt', 'private/key.txt'].map(rig.read)).toEqual([
      'dep\n',
      null,
      'new\n',
      'made-up-words\n',
    ]);
    expect(rig.heardBy('a')).not.toContain('made-up-words');
  });

  test("what the thread's profile hides is hidden by every path, and no merge brings it into the copy", async () => {
    const config = '[profiles.safe]\nhidden_paths = ["key.txt", "node_modules/own"]';
    const rig = await startRig({ files: { '.gitignore': 'node_modules/\n' }, sandbox: 'workspace-write', config });
    const secrets = { 'key.txt': 'made-up-words\n', 'node_modules/own/key.txt': 'made-up-words\n' };
    rig.write({ ...many('node_modules/dep'), ...secrets });
    await rig.parent.configure({}, { profile: 'safe' });
    await rig.open();
    await rig.turn({
      parent: [spawn('a')],
      a: [
        call('read_file', { path: join(rig.cwd, 'key.txt') }),
        shell(`cat ${rig.cwd}/node_modules/own/key.txt; echo x > key.txt`),
        'Done.',
        shell('cat key.txt'),
      ],
    });
    expect(rig.heardBy('a')).not.toContain('made-up-words');
    expect(rig.task('a').reason).toContain('key.txt is hidden');
  });

  test("a folder that was opened to the parent is open in the copy, but the user's .git is not", async () => {
    const rig = await startRig({ files: { 'app/a.txt': '' }, sandbox: 'workspace-write' });
    const other = join(makeFolder(), 'other');
    git(rig.cwd, 'worktree', 'add', '-q', other);
    const writableRoots = [other, join(rig.cwd, '.git')];
    await rig.parent.configure({ cwd: join(other, 'app'), sandbox: { ...rig.parent.settings.sandbox, writableRoots } });
    await rig.turn({ parent: [spawn('a')], a: [shell(`touch ../top.txt ${rig.cwd}/.git/mark`)] });
    expect([git(other, 'status', '-s'), rig.read('.git/mark')]).toEqual(['?? top.txt\n', null]);
  });

  test('a check can write to a large folder of built files, and read a project that lies beside the workspace', async () => {
    const rig = await startRig({ sandbox: 'workspace-write' });
    const beside = `../${basename(makeFolder({ 'lib.txt': '' }))}`;
    rig.write({
      '.gitignore': 'dist/\n',
      'Cargo.toml': `lib = { path = "${beside}" }`,
      'dist/obj/a': 'old',
      'dist/big': '',
    });
    truncateSync(join(rig.cwd, 'dist/big'), 129 << 20);
    await rig.pin({ check: `test ! -L ${beside} || echo new > dist/obj/a && cat ${beside}/lib.txt` });
    await rig.turn({ parent: [spawn('a')], a: [patch('*** Add File: a.txt', '+a')] });
    expect([rig.read('a.txt'), rig.read('dist/obj/a'), rig.task('a').reason]).toEqual(['a\n', 'old', undefined]);
  });

  test.runIf(process.platform === 'linux')("the workspace's own path shows the copy", async () => {
    const rig = await startRig({ files: { 'a.txt': 'old\n' } });
    await rig.turn({
      parent: [spawn('a')],
      a: [shell(`echo changed > a.txt; cat ${rig.cwd}/a.txt; git log --format=%s`)],
    });
    expect(rig.heardBy('a')).toContain('changed\nStart');
  });
});

test("an installer changes the copy's dependencies, also in an environment that ignores itself", async () => {
  const rig = await startRig();
  const site = '.venv/lib/python3.12/site-packages';
  rig.write({
    ...many(`${site}/big`),
    '.venv/.gitignore': '*\n',
    '.venv/pyvenv.cfg': '',
    '.venv/bin/pip': `#!/bin/sh\necho 2 > ${rig.cwd}/${site}/dep/version\n`,
    [`${site}/dep/version`]: '1\n',
  });
  chmodSync(join(rig.cwd, '.venv/bin/pip'), 0o755);
  const install = shell(`.venv/bin/pip install dep; cat ${site}/dep/version`, ESCALATED);
  rig.parent.approvals.approver = async () => 'accept';
  await rig.turn({ parent: [spawn('a')], a: [install] });
  expect(rig.heardBy('a')).toContain('Output:\n2');
  expect([rig.read(`${site}/dep/version`), rig.task('a').status]).toEqual(['1\n', 'done']);
});

test('a command that leaves the sandbox may not name the live folder', async () => {
  const rig = await startRig();
  rig.parent.approvals.approver = async () => 'accept';
  await rig.turn({ parent: [spawn('a')], a: [shell(`cd ${rig.cwd} && sh -c 'date > a.txt'`, ESCALATED)] });
  expect([rig.heardBy('a'), rig.read('a.txt')]).toEqual([expect.stringContaining('Work in your copy'), null]);
});

test.each([
  ['was deleted', (rig) => writeFiles(rig.home, { copies: null })],
  [
    'has lost its project to a move',
    (rig) => {
      const moved = join(makeFolder(), 'moved');
      renameSync(rig.cwd, moved);
      rig.agents.harness.visit(moved);
      return moved;
    },
  ],
])('work lands though its copy %s', async (_, befall) => {
  const rig = await startRig({ files: { 'a.txt': 'a\n', 'b.txt': 'b\n', '.gitignore': '*.local\n' } });
  await rig.pin({ check: 'test -e ready && git cat-file -e HEAD' });
  await rig.turn({ parent: [spawn('a')], a: [shell('echo A > a.txt; rm b.txt; echo c > c.local')] });
  const top = befall(rig) ?? rig.cwd;
  writeFiles(top, { ready: '' });
  await rig.act(['a'], 'land');
  expect(git(top, 'status', '-s', '--ignored')).toBe(' M a.txt\n D b.txt\n?? ready\n!! c.local\n');
  expect(rig.copies()).toEqual([]);
});
