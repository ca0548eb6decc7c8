import { readFileSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { lines, once, spawn, startRig, together, wait } from './rig.js';

const POEM = lines('one', 'two', 'three', 'four', 'five', 'six');
const replace = (path, old, ...now) =>
  patch(`*** Update File: ${path}`, '@@', ...[old].flat().map((line) => `-${line}`), ...now.map((line) => `+${line}`));
const add = (path, text) => patch(`*** Add File: ${path}`, `+${text}`);
const clash = (ours, theirs) => ['<<<<<<< workspace', ours, '=======', theirs, '>>>>>>> your change'];

describe('two workers in one file', () => {
  test('both land, the parent gets their diffs, and one undo takes both back', async () => {
    const rig = await startRig({ files: { 'poem.txt': POEM } });
    const turn = await rig.turn({
      parent: [together(spawn('a'), spawn('b')), wait()],
      a: [replace('poem.txt', 'one', 'ONE'), once(rig.is('b', 'running'), 'Shouted the first.')],
      b: [replace('poem.txt', 'six', 'SIX'), add('new/b.txt', 'b')],
    });
    expect(turn.status).toBe('completed');
    expect(rig.statuses()).toEqual({ a: 'landed', b: 'landed' });
    expect(rig.read('poem.txt')).toBe(lines('ONE', 'two', 'three', 'four', 'five', 'SIX'));
    expect(rig.heardBy('parent')).toMatch(
      /## a \(worker\): landed\.\nIts answer:\n> Shouted the first\.\nFiles: M poem.txt\n.*\+ONE/s,
    );
    expect(rig.parent.view.state.subgoals).toMatchObject([
      { id: 'agent-a', status: 'done' },
      { id: 'agent-b', status: 'done' },
    ]);
    expect(rig.copies()).toEqual([]);
    await rig.undo();
    expect([rig.read('poem.txt'), rig.read('new')]).toEqual([POEM, null]);
  });

  test('a conflict goes back to the later one, and no marker reaches the workspace', async () => {
    const rig = await startRig({ files: { 'poem.txt': POEM } });
    const seen = [];
    await rig.turn({
      parent: [together(spawn('a'), spawn('b'))],
      a: [replace('poem.txt', 'two', 'A'), once(rig.is('b', 'running'), 'Done.')],
      b: [
        replace('poem.txt', 'two', 'B'),
        once(rig.is('a', 'landed'), 'Done.'),
        'I left the markers in.',
        () => (seen.push(rig.read('poem.txt')), replace('poem.txt', clash('A', 'B'), 'A and B')),
      ],
    });
    expect(seen).toEqual([POEM.replace('two', 'A')]);
    expect(rig.heardBy('b')).toMatch(/It conflicts with the workspace in poem\.txt.*still has conflict markers/s);
    expect(rig.read('poem.txt')).toBe(POEM.replace('two', 'A and B'));
  });
});

test('of two changes that pass alone and fail together, the second is sent back twice and parked', async () => {
  const rig = await startRig({ files: { 'poem.txt': POEM } });
  await rig.pin({ check: 'test ! -e a.txt || test ! -e b.txt || { echo both are there; exit 3; }' });
  await rig.turn({
    parent: [together(spawn('a'), spawn('b'), spawn('c', { depends_on: ['b'] })), wait()],
    a: [add('a.txt', 'a'), once(rig.is('b', 'running'), 'Done.')],
    b: [add('b.txt', 'b'), once(rig.is('a', 'landed'), 'Done.')],
    c: [add('c.txt', 'c')],
  });
  expect(rig.statuses()).toEqual({ a: 'landed', b: 'parked', c: 'blocked' });
  expect([rig.read('a.txt'), rig.read('b.txt')]).toEqual(['a\n', null]);
  expect(rig.heardBy('b').match(/Your work has not landed/g)).toHaveLength(2);
  expect(rig.heardBy('b')).toContain('both are there');
  expect(rig.heardBy('parent')).toMatch(/b \(worker\): parked\. Merged with the workspace, it fails.*exit 3.*\+b/s);
  expect(rig.events).toContainEqual({ type: 'warning', message: expect.stringContaining('"b" is parked') });
  expect((await rig.parent.state.read()).recent_evidence).toContainEqual(
    expect.objectContaining({ author: 'a', exit_code: 0, current: true }),
  );

  // Parked work outlives an undo and a restart, and lands once it can, with what it had blocked.
  await rig.undo();
  await rig.open();
  expect(await rig.agents.changes(rig.parent, 'b')).toMatchObject([{ kind: { type: 'add' }, diff: 'b\n' }]);
  await rig.act(['b'], 'land');
  expect(['a.txt', 'b.txt', 'c.txt'].map(rig.read)).toEqual([null, 'b\n', 'c\n']);
  expect(rig.copies()).toEqual([]);
});

describe("a user's edit meanwhile", () => {
  test('is merged with, line ends and all, and survives the undo', async () => {
    const crlf = POEM.replaceAll('\n', '\r\n');
    const rig = await startRig({ files: { 'poem.txt': crlf } });
    await rig.turn({
      parent: [spawn('a')],
      a: [replace('poem.txt', 'one', 'ONE'), rig.meanwhile({ 'poem.txt': crlf.replace('six', 'mine') })],
    });
    expect(rig.read('poem.txt')).toBe(crlf.replace('six', 'mine').replace('one', 'ONE'));
    await rig.undo();
    expect(rig.read('poem.txt')).toBe(crlf.replace('six', 'mine'));
  });

  test('wins a conflict, even if the worker settles it its own way', async () => {
    const rig = await startRig({ files: { 'poem.txt': POEM } });
    const mine = POEM.replace('two', 'mine');
    await rig.turn({
      parent: [spawn('a')],
      a: [
        replace('poem.txt', 'two', 'A'),
        rig.meanwhile({ 'poem.txt': mine }),
        replace('poem.txt', clash('mine', 'A'), 'A'),
      ],
    });
    expect(rig.task('a')).toMatchObject({ status: 'parked', reason: 'poem.txt must keep the user\'s line "mine".' });
    expect(rig.read('poem.txt')).toBe(mine);
    await rig.act(['a'], 'discard');
    expect([rig.task('a').status, rig.copies()]).toEqual(['discarded', []]);
  });

  test('is not taken back by a worker that rewrites the file after a conflict', async () => {
    const rig = await startRig({ files: { 'poem.txt': POEM } });
    const mine = POEM.replace('two', 'mine').replace('six', '  six');
    await rig.turn({
      parent: [spawn('a')],
      a: [
        replace('poem.txt', 'two', 'A'),
        rig.meanwhile({ 'poem.txt': mine }),
        shell("printf 'one\\nmine\\nA\\nthree\\nfour\\nfive\\nsix\\n' > poem.txt"),
        'Done.',
        replace('poem.txt', 'six', '  six'),
      ],
    });
    expect(rig.read('poem.txt')).toBe(mine.replace('mine', 'mine\nA'));
  });

  test.each([
    ['a line', { 'poem.txt': `${POEM}mine\n` }, 'sed -i.bak /mine/d poem.txt'],
    ['a file', { 'mine.bin': '\0' }, 'rm mine.bin'],
    ['a deletion', { 'poem.txt': null }, 'git show HEAD:poem.txt > poem.txt'],
  ])('is not taken back to make a check pass: %s', async (_, edit, revert) => {
    const rig = await startRig({ files: { 'poem.txt': POEM, '.gitignore': '*.bak\n' } });
    await rig.pin({ check: 'test ! -e a.txt || { git diff --quiet && test ! -e mine.bin; }' });
    await rig.turn({ parent: [spawn('a')], a: [add('a.txt', 'a'), rig.meanwhile(edit), shell(revert)] });
    expect(rig.task('a')).toMatchObject({ status: 'parked', reason: expect.stringContaining('the user') });
    expect(Object.keys(edit).map(rig.read)).toEqual(Object.values(edit));
    await rig.act(['a'], 'land');
    expect(rig.read('a.txt')).toBe('a\n');
  });

  test('that moves a folder takes new files along, and one empty file is not taken for another', async () => {
    const rig = await startRig({ files: { 'old/poem.txt': POEM, 'a/empty': '' } });
    await rig.turn({
      parent: [spawn('a')],
      a: [
        shell('echo new > old/new.txt; echo text > a/empty'),
        rig.meanwhile({ old: null, 'new/poem.txt': POEM, 'a/empty': null, 'b/other': '' }),
        shell('rm a/empty.yours'),
      ],
    });
    expect(['old', 'new/new.txt', 'b/other'].map(rig.read)).toEqual([null, 'new\n', '']);
  });

  test('that is made while the checks run is checked too', async () => {
    const rig = await startRig();
    await rig.pin({ check: 'test ! -e a.txt || test ! -e mine.txt' });
    rig.parent.subscribe(
      ({ activity, agent }) =>
        !activity && agent?.checks?.length && !rig.read('mine.txt') && rig.write({ 'mine.txt': 'x' }),
    );
    await rig.turn({ parent: [spawn('a')], a: [add('a.txt', 'a')] });
    expect([rig.task('a').status, rig.read('a.txt')]).toEqual(['parked', null]);
  });
});

test('renames, deletions, modes and binary files land, and an edit follows its file', async () => {
  const files = {
    'poem.txt': POEM,
    'list.txt': lines('a', 'b', 'c', 'd'),
    'gone/old.txt': 'old',
    'logo.bin': Buffer.from([0, 1]),
    'run.sh': 'true\n',
  };
  const rig = await startRig({ files });
  await rig.turn({
    parent: [spawn('a')],
    a: [
      shell(
        "mkdir ü && mv poem.txt 'ü/a poem.txt' && rm -r gone && printf '\\0\\377' > logo.bin && chmod +x run.sh && echo e >> list.txt",
      ),
      rig.meanwhile({ 'poem.txt': POEM.replace('six', 'mine'), 'list.txt': null, 'moved.txt': files['list.txt'] }),
    ],
  });
  expect(['poem.txt', 'ü/a poem.txt', 'gone', 'list.txt', 'moved.txt'].map(rig.read)).toEqual([
    null,
    POEM.replace('six', 'mine'),
    null,
    null,
    lines('a', 'b', 'c', 'd', 'e'),
  ]);
  expect([...readFileSync(join(rig.cwd, 'logo.bin'))]).toEqual([0, 255]);
  expect(statSync(join(rig.cwd, 'run.sh')).mode & 0o100).toBe(0o100);
});

test("a binary file that both changed stays the user's, and the rest lands once the worker gives way", async () => {
  const rig = await startRig({ files: { 'logo.bin': Buffer.from([0, 1]) } });
  await rig.turn({
    parent: [spawn('a')],
    a: [
      shell("printf '\\0\\2' > logo.bin; echo a > a.txt"),
      rig.meanwhile({ 'logo.bin': Buffer.from([0, 3]) }),
      shell('rm logo.bin.yours'),
    ],
  });
  expect(rig.heardBy('a')).toContain('Your version is logo.bin.yours');
  expect(['logo.bin', 'logo.bin.yours', 'a.txt'].map(rig.read)).toEqual(['\0\x03', null, 'a\n']);
});

test('a folder that is no repository works the same', async () => {
  const rig = await startRig({ files: { 'poem.txt': POEM }, git: false });
  await rig.turn({ parent: [spawn('a')], a: [replace('poem.txt', 'one', 'ONE')] });
  expect([rig.read('poem.txt'), rig.read('.git')]).toEqual([POEM.replace('one', 'ONE'), null]);
  await rig.undo();
  expect(rig.read('poem.txt')).toBe(POEM);
});

test('a thread in a subfolder has its worker in the same subfolder', async () => {
  const rig = await startRig({ files: { 'top.txt': 'top\n', 'app/poem.txt': POEM }, folder: 'app' });
  await rig.turn({ parent: [spawn('a')], a: [shell('cp ../top.txt here.txt')] });
  expect(rig.read('app/here.txt')).toBe('top\n');
});

test('a path that a rule protects does not land, though the rule came later', async () => {
  const rig = await startRig({ files: { 'tests/t.txt': 't\n' } });
  await rig.turn({
    parent: [spawn('a')],
    a: [replace('tests/t.txt', 't', 'T'), async () => (await rig.pin({ protect: ['tests'] }), 'Done.')],
  });
  expect(rig.task('a')).toMatchObject({ status: 'parked', reason: expect.stringContaining('tests/t.txt') });
  expect(rig.read('tests/t.txt')).toBe('t\n');
});

test("a landing beside the parent's running command is still taken back by undo", async () => {
  const rig = await startRig({ files: { 'poem.txt': POEM } });
  await rig.turn({
    parent: [shell('sleep 60', { yield_time_ms: 10 }), spawn('a'), wait(), shell('true')],
    a: [replace('poem.txt', 'one', 'ONE')],
  });
  await rig.undo();
  expect(rig.read('poem.txt')).toBe(POEM);
});

test("the graphs merge by entry, and on a clash the parent's entry stays", async () => {
  const rig = await startRig({ files: { 'poem.txt': POEM } });
  const nodes = (...list) => ({ graphs: { architecture: { nodes: list } } });
  await rig.parent.state.update(nodes({ id: 'x', title: 'X' }, { id: 'y', title: 'Y' }));
  const update = (changes) => call('epiphany_update', { patch: changes });
  await rig.turn({
    parent: [together(spawn('m', { agent_type: 'mapper' }), spawn('e', { agent_type: 'explorer' }))],
    m: [
      update(nodes({ id: 'x', purpose: 'Rhymes.' }, { id: 'y', title: 'Theirs' }, { id: 'z', title: 'Z' })),
      async () => (await rig.parent.state.update(nodes({ id: 'x', title: 'Ex' }, { id: 'y', title: 'Mine' })), 'Done.'),
    ],
    e: [
      update({
        ...nodes({ id: 'w', title: 'W' }),
        observations: [{ id: 'o', summary: 'Six lines.', source_kind: 'read', status: 'pending' }],
      }),
    ],
  });
  const { graphs, observations } = rig.parent.view.state;
  expect(graphs.architecture.nodes).toMatchObject([
    { id: 'x', title: 'Ex', purpose: 'Rhymes.', origin: 'user' },
    { id: 'y', title: 'Mine' },
    { id: 'z', origin: 'model', author: 'm' },
  ]);
  expect(observations).toMatchObject([{ id: 'e-o', author: 'e' }]);
  expect(rig.task('m').reason).toContain('y clash');
});

test('what a check has mended is checked again, and is what lands', async () => {
  const rig = await startRig();
  await rig.pin({ check: 'grep -q tidy a.txt || echo tidy > a.txt' });
  await rig.turn({ parent: [spawn('a')], a: [add('a.txt', 'messy')] });
  expect(rig.read('a.txt')).toBe('tidy\n');
});

test('a link into the copy is sent back, and an ignored file lands if it was edited on purpose', async () => {
  const rig = await startRig({ files: { '.gitignore': '*.local\n' } });
  await rig.turn({
    parent: [spawn('a')],
    a: [add('a.local', 'a'), shell('ln -s $PWD/a.local link'), 'Done.', shell('ln -sf a.local link')],
  });
  expect(rig.heardBy('a')).toContain("link names the copy's own folder");
  expect(rig.read('link')).toBe('a\n');
});

test('ignored files that a worker moves or writes by name land, in a large folder too, and its scratch does not', async () => {
  const files = { '.gitignore': 'out/\nbig/\n*.log\n', 'a.txt': 'a\n', 'b.txt': 'b\n' };
  const rig = await startRig({ files });
  const big = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`big/${n}`, '']));
  rig.write({ ...big, 'big/poem.txt': POEM, 'out/kept': 'kept\n' });
  await rig.turn({
    parent: [spawn('a')],
    a: [
      shell(
        'rm out/kept; mv a.txt out/; echo c > out/c.txt; date > run.log; mkdir __pycache__; pwd > __pycache__/a.pyc',
      ),
      patch('*** Update File: b.txt', '*** Move to: big/b.txt', '@@', '-b', '+B'),
      replace('big/poem.txt', 'one', 'ONE'),
      rig.meanwhile({ 'big/poem.txt': POEM.replace('six', 'mine') }),
    ],
  });
  expect(['out/a.txt', 'big/b.txt', 'out/c.txt', 'out/kept'].map(rig.read)).toEqual(['a\n', 'B\n', 'c\n', 'kept\n']);
  expect(rig.read('big/poem.txt')).toBe(POEM.replace('one', 'ONE').replace('six', 'mine'));
  expect(['run.log', '__pycache__'].map(rig.read)).toEqual([null, null]);
});

test('links that lead out of the workspace are moved and deleted as the user wrote them', async () => {
  const rig = await startRig({ files: { 'a.txt': '' } });
  const targets = { gone: '../other', up: '../out', whole: join(rig.cwd, 'a.txt') };
  for (const [name, target] of Object.entries(targets)) symlinkSync(target, join(rig.cwd, name));
  await rig.pin({ check: 'true' });
  await rig.turn({ parent: [spawn('a')], a: [shell('rm gone; mv up up2; mv whole whole2')] });
  expect(git(rig.cwd, 'status', '-s')).toBe('?? up2\n?? whole2\n');
  expect(['up2', 'whole2'].map((name) => readlinkSync(join(rig.cwd, name)))).toEqual([targets.up, targets.whole]);
});

test("the thread's folder stays when its last file is deleted", async () => {
  const rig = await startRig({ files: { 'app/a.txt': '' }, folder: 'app' });
  await rig.turn({ parent: [spawn('a')], a: [shell('rm a.txt')] });
  expect([rig.read('app/a.txt'), statSync(join(rig.cwd, 'app')).isDirectory()]).toEqual([null, true]);
});

test('work waits while git is on another branch, and lands on one that grew from its own', async () => {
  const rig = await startRig();
  git(rig.cwd, 'switch', '-qc', 'feature');
  commitAll(rig.cwd);
  await rig.turn({
    parent: [spawn('a')],
    a: [add('a.txt', 'a'), () => (git(rig.cwd, 'switch', '-q', 'main'), 'Done.')],
  });
  expect(rig.task('a')).toMatchObject({ status: 'parked', reason: expect.stringContaining('feature to main') });
  git(rig.cwd, 'switch', '-qc', 'more', 'feature');
  commitAll(rig.cwd);
  await rig.act(['a'], 'resume');
  expect(rig.read('a.txt')).toBe('a\n');
});

test("the user's uncommitted work is not lost in a stash of the copy's, nor do git's markers land", async () => {
  const rig = await startRig({ files: { 'poem.txt': POEM } });
  rig.write({ 'poem.txt': 'mine\n' });
  rig.parent.approvals.approver = async () => 'accept';
  const run = (command) =>
    shell(command.replaceAll('git', 'git -c user.name=A -c user.email=a@example.invalid'), {
      sandbox_permissions: 'require_escalated',
    });
  await rig.turn({
    parent: [spawn('a')],
    a: [run('git stash'), 'Done.', run('echo a > poem.txt; git add .; git stash pop; git stash drop')],
  });
  expect(rig.heardBy('a')).toMatch(/stash would be lost.*still has conflict markers/s);
  expect(rig.read('poem.txt')).toBe('mine\n');
});

test('a task whose turn was undone is no longer landed, and its name is free', async () => {
  const rig = await startRig();
  await rig.turn({ parent: [spawn('a')], a: [add('a.txt', 'first')] });
  await rig.undo();
  await rig.turn({ parent: [spawn('b', { depends_on: ['a'] })] });
  expect(rig.statuses()).toEqual({ a: 'discarded', b: 'blocked' });
  await rig.turn({ parent: [spawn('a')], a: [add('a.txt', 'second')] });
  await rig.turn({ parent: [call('send_message', { target: 'a', message: 'More.' })], a: [add('more.txt', 'more')] });
  await rig.undo();
  expect(rig.read('a.txt')).toBe('second\n');
  expect(await rig.agents.changes(rig.parent, 'a')).toMatchObject([{ diff: 'second\n' }]);
});

test("a check that names the workspace's path runs in the copy", async () => {
  const rig = await startRig({ files: { '.gitignore': '*.log\n' } });
  await rig.pin({ check: `cd ${rig.cwd} && test -e a.txt && touch run.log` });
  await rig.turn({ parent: [spawn('a')], a: [add('a.txt', 'a')] });
  expect(rig.task('a').status).toBe('landed');
});

test("a worker's build does not replace the user's, though a formatter ran beside it", async () => {
  const rig = await startRig({ files: { '.gitignore': 'dist/\n' } });
  rig.write({ 'dist/a.js': 'old' });
  const build = `node -e "fs.writeFileSync('dist/a.js', 'new')"`;
  await rig.turn({ parent: [spawn('a')], a: [shell(`${build} || prettier --write .`)] });
  expect([rig.read('dist/a.js'), rig.task('a').reason]).toEqual(['old', expect.stringContaining('dist/a.js')]);
});
