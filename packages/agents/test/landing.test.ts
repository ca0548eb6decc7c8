import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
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
  expect((await rig.parent.state.read({ exact: true })).recent_evidence).toContainEqual(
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
