import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, makeFolder, readText, twoTurns, writeFiles } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startRig, update } from './rig.js';

const observe = { mode: { name: 'observe' } };
const undo = (rig, threadId, numTurns = 1) => rig.rewind(threadId, { numTurns, restoreFiles: true, keepRules: true });
const appears = (rig, path) => eventually(() => existsSync(join(rig.cwd, path)));

describe('a rewind takes back conversation, state, evidence and files together', () => {
  async function expectRewind(rig, threadId) {
    const { thread, restoredPaths } = await undo(rig, threadId);
    expect(restoredPaths).toEqual(['a.txt', 'b.txt']);
    expect([readText(rig.cwd, 'a.txt'), existsSync(join(rig.cwd, 'b.txt'))]).toEqual(['one\n', false]);
    expect(thread.turns).toHaveLength(1);
    expect(thread.epiphanyState).toMatchObject({ objective: 'First aim', revision: 4 });
    expect(thread.epiphanyState).not.toHaveProperty('recent_evidence');
    expect(thread.epiphanyState.ledger).toMatchObject({ requests: [{ text: 'one' }], files: [{ path: 'a.txt' }] });
  }

  test('after a restart', async () => {
    const { rig, threadId } = await twoTurns(startRig);
    await rig.restart(threadId);
    await expectRewind(rig, threadId);
  });

  test('in a fork, whose parent keeps its own past', async () => {
    const { rig, threadId } = await twoTurns(startRig);
    await expectRewind(rig, (await rig.fork(threadId)).id);
    expect(await rig.state(threadId)).toMatchObject({ objective: 'Second aim', revision: 3 });
  });

  test('in a folder that is no repository', async () => {
    const { rig, threadId } = await twoTurns(startRig, { git: false });
    await expectRewind(rig, threadId);
    expect(existsSync(join(rig.cwd, '.git'))).toBe(false);
  });

  test('with no git on PATH, of which the user is told', async () => {
    const rig = await startRig({ files: { 'a.txt': 'old\n' } });
    const bin = makeFolder();
    for (const name of ['sh', 'bash']) symlinkSync(`/bin/${name}`, join(bin, name));
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('PATH', bin);
    const threadId = await rig.thread(observe);
    await rig.turn(threadId, 'one', shell('echo new > a.txt'));
    expect(rig.eventsOf('warning')).toMatchObject([{ message: expect.stringMatching(/git/i) }]);
    expect((await undo(rig, threadId)).restoredPaths).toEqual(['a.txt']);
    expect(readText(rig.cwd, 'a.txt')).toBe('old\n');
  });
});

test('without its options a revert leaves the files, and drops the rules', async () => {
  const { rig, threadId, first } = await twoTurns(startRig);
  await rig.update(threadId, { invariants: [{ id: 'db', description: 'Leave db/ alone', status: 'assumed' }] });
  const { thread, restoredPaths } = await rig.rewind(threadId, { beforeTurnId: first.id });
  expect([restoredPaths, readText(rig.cwd, 'a.txt')]).toEqual([[], 'two\n']);
  expect(thread.epiphanyState).toEqual({ objective: 'First aim', revision: 5, retrieval: expect.anything() });
});

test('a preview says what a rewind will do, and does none of it', async () => {
  const { rig, threadId, second } = await twoTurns(startRig);
  await rig.restart();
  const { turns, changedFields, ...files } = await rig.preview(threadId, { numTurns: 1 });
  expect(turns).toEqual([{ id: second.id, request: 'two' }]);
  expect(changedFields.sort()).toEqual(['churn', 'ledger', 'objective', 'recent_evidence']);
  expect([readText(rig.cwd, 'a.txt'), (await rig.state(threadId)).revision]).toEqual(['two\n', 3]);
  await rig.restart(threadId);
  expect(await undo(rig, threadId)).toMatchObject(files);
});

test('a rewind over turns of a plain thread says that it has no snapshots', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  await rig.turn(threadId, 'one', shell('echo new > a.txt'));
  expect(await undo(rig, threadId)).toMatchObject({ restoredPaths: [], warnings: [expect.stringContaining('plain')] });
  expect(existsSync(join(rig.home, 'snapshots'))).toBe(false);
});

test('what a command writes in the background is in the ledger, and a rewind takes it back and stops the command', async () => {
  const rig = await startRig();
  const threadId = await rig.thread(observe);
  const command = 'until [ -e .git/go ]; do sleep 0.01; done; echo late > late.txt; sleep 600';
  await rig.turn(
    threadId,
    'one',
    shell(command, { yield_time_ms: 1 }),
    patch('*** Add File: b.txt', '+b'),
    async () => {
      writeFiles(rig.cwd, { '.git/go': '' });
      await appears(rig, 'late.txt');
      return 'Done.';
    },
  );
  expect((await rig.state(threadId)).ledger.files.map(({ path }) => path)).toEqual(['b.txt', 'late.txt']);
  expect(await undo(rig, threadId)).toMatchObject({
    restoredPaths: ['b.txt', 'late.txt'],
    warnings: [],
  });
  const session_id = Number(/session ID (\d+)/.exec(rig.outputs()[0])[1]);
  await rig.turn(threadId, 'two', call('write_stdin', { session_id }));
  expect(rig.outputs().at(-1)).toContain('interrupted');
});

test('a file over the size limit that a script changes is named in a warning, and a rewind leaves it alone', async () => {
  const rig = await startRig({ files: { 'grow.sh': 'echo more >> large.bin' } });
  writeFiles(rig.cwd, { 'large.bin': Buffer.alloc(17 << 20) });
  const threadId = await rig.thread(observe);
  await rig.turn(threadId, 'one', shell('sh grow.sh'));
  expect(rig.eventsOf('warning')[0].message).toContain('large.bin');
  expect(await undo(rig, threadId)).toMatchObject({ restoredPaths: [], skippedPaths: ['large.bin'] });
});

describe('a redo', () => {
  test('takes back each rewind in turn, also after a restart, until a turn has run', async () => {
    const { rig, threadId } = await twoTurns(startRig);
    const { revision: _, ...before } = await rig.state(threadId);
    await undo(rig, threadId);
    await undo(rig, threadId);
    await rig.restart(threadId);
    expect((await rig.redo(threadId)).restoredPaths).toEqual(['a.txt']);
    expect((await rig.redo(threadId)).thread.epiphanyState).toEqual({ ...before, revision: 7 });
    expect([readText(rig.cwd, 'a.txt'), readText(rig.cwd, 'b.txt')]).toEqual(['two\n', 'b\n']);

    await undo(rig, threadId);
    await rig.turn(threadId, 'three');
    await expect(rig.redo(threadId)).rejects.toMatchObject({ code: 'notFound' });
  });

  test('keeps what the user did since: edits, checks and updates, but no edge to a node that the turn removed', async () => {
    const rig = await startRig({ files: { 'a.txt': 'old\n' } });
    const graph = (architecture) => ({ graphs: { architecture } });
    const rule = (id) => ({ invariants: [{ id, description: id, status: 'assumed' }] });
    const threadId = await rig.thread(graph({ nodes: ['a', 'b'].map((id) => ({ id, title: id })) }));
    const check = call('epiphany_check', { command: 'echo model' });
    await rig.turn(threadId, 'one', shell('echo new > a.txt'), update({ ...rule('model'), remove: ['b'] }), check);
    await undo(rig, threadId);
    writeFiles(rig.cwd, { 'a.txt': 'mine\n' });
    await rig.update(threadId, {
      ...rule('user'),
      ...graph({ edges: [{ source_id: 'a', target_id: 'b', kind: 'calls' }] }),
    });
    await rig.session(threadId).check({ command: 'echo user' });

    const { thread, skippedPaths } = await rig.redo(threadId);
    const { invariants, recent_evidence: evidence, graphs, ledger } = thread.epiphanyState;
    expect([skippedPaths, readText(rig.cwd, 'a.txt')]).toEqual([['a.txt'], 'mine\n']);
    expect(invariants.map(({ id }) => id).sort()).toEqual(['model', 'user']);
    expect(evidence.map(({ command }) => command)).toEqual(['echo user', 'echo model']);
    expect(ledger.requests).toHaveLength(1);
    expect(graphs.architecture).toEqual({ nodes: [{ id: 'a', title: 'a', origin: 'user' }] });
  });
});
