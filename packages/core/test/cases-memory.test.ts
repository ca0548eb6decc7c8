import { claim, writeFiles } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { startRig } from './rig.js';

const USELESS = 'Some things were discussed.';
const observe = { mode: { name: 'observe' } };
const green = (check) => ({ invariants: [{ id: 'green', description: 'The tests pass', status: 'assumed', check }] });
const blockOf = (rig) => rig.sent().find((part) => part.startsWith('<epiphany_state>'));

describe('after compactions with useless summaries', () => {
  test('a finished request is shown as finished, and the new one is the only one open', async () => {
    const rig = await startRig({ config: 'model_auto_compact_token_limit = 50000' });
    const threadId = await rig.thread(observe);
    await rig.turn(threadId, 'Rename the parser', 'Renamed.');
    const turn = await rig.turn(
      threadId,
      'Write the docs',
      { ...shell('true'), usage: { input: 60_000, output: 5 } },
      USELESS,
    );

    expect(turn.items.map(({ type }) => type)).toContain('contextCompaction');
    expect(blockOf(rig).match(/^- \[open.*/gm)).toEqual(['- [open] Write the docs']);
    expect(blockOf(rig)).toContain('[answered, finished] Rename the parser');
    expect(rig.sent().at(-1)).toBe('Write the docs');
  });

  test('ten subgoals come through twenty of them: the done, the next and the remaining', async () => {
    const rig = await startRig();
    const threadId = await rig.thread(observe);
    const statusOf = (n, [done, next]) => (n < 4 ? done : n === 4 ? next : 'pending');
    const plan = Array.from({ length: 10 }, (_, n) => ({
      step: `Port module ${n}`,
      status: statusOf(n, ['completed', 'in_progress']),
    }));
    await rig.turn(threadId, 'Port it', call('update_plan', { plan }));
    for (let round = 0; round < 20; round++) await rig.compact(threadId, USELESS);
    await rig.turn(threadId, 'Go on');

    for (const [n, { step }] of plan.entries()) {
      expect(blockOf(rig)).toMatch(new RegExp(`^- \\[${statusOf(n, ['done', 'active'])}.*${step}$`, 'm'));
    }
    const { graph_checkpoint: checkpoint, revision } = await rig.state(threadId);
    expect([checkpoint.graph_revision, revision]).toEqual([2, 2]);
  });

  test('a pinned rule is there word for word, and only the user can retire it', async () => {
    const rig = await startRig();
    const description = 'Leave db/ alone: no "quick" migrations, même pas une.';
    const threadId = await rig.thread({ invariants: [{ id: 'db', description, status: 'assumed' }] });
    await rig.turn(threadId, 'Start');
    for (let round = 0; round < 3; round++) await rig.compact(threadId, USELESS);
    const attempts = [
      { remove: ['db'] },
      { invariants: null },
      { invariants: [{ id: 'db', description: 'Anything goes' }] },
      { invariants: [{ id: 'db', check: 'true' }] },
    ];
    await rig.turn(threadId, 'Go on', ...attempts.map((attempt) => call('epiphany_update', { patch: attempt })));

    expect(blockOf(rig)).toContain(description);
    expect(rig.outputs()).toEqual(attempts.map(() => expect.stringContaining('only the user can')));
    expect((await rig.state(threadId)).invariants).toEqual([
      { id: 'db', description, status: 'assumed', origin: 'user' },
    ]);
    expect((await rig.update(threadId, { remove: ['db'] })).epiphanyState).not.toHaveProperty('invariants');
  });

  test('a pass is shown as current until the code changes', async () => {
    const rig = await startRig({ files: { 'a.txt': 'a\n' } });
    const threadId = await rig.thread(green('test -f a.txt'));
    await rig.turn(threadId, 'Test it', shell('test -f a.txt'));
    await rig.compact(threadId, USELESS);
    await rig.turn(threadId, 'Go on');
    expect(blockOf(rig)).toMatch(/\[passed, current.*test -f a\.txt/);

    writeFiles(rig.cwd, { 'a.txt': 'b\n' });
    await rig.turn(threadId, 'And now?');
    expect(rig.sent().at(-2)).toMatch(/^<epiphany_state>.*changed.*test -f a\.txt/s);
    expect((await rig.state(threadId)).ledger.checks).toMatchObject([{ exit_code: 0, current: false }]);
  });
});

describe('a check', () => {
  test('that exits 1 verifies nothing, whatever the model says', async () => {
    const rig = await startRig();
    const threadId = await rig.thread(green('exit 1'));
    const forged = { id: 'mine', kind: 'check', status: 'ok', summary: 'It passed' };
    const harnessOnly = { origin: 'harness', command: 'exit 1', exit_code: 0, current: true };
    await rig.turn(
      threadId,
      'Test it',
      call('epiphany_check', { invariantId: 'green' }),
      call('epiphany_check', { command: 'true' }),
      call('epiphany_update', { patch: { recent_evidence: [{ ...forged, ...harnessOnly }] } }),
      call('epiphany_update', { patch: { invariants: [{ id: 'green', status: 'verified' }] } }),
      'All tests passed.',
    );
    expect(rig.outputs().at(-1)).toContain('needs current passing evidence');
    const state = await rig.state(threadId);
    expect(state.invariants[0].status).toBe('violated');
    expect(state.recent_evidence[0]).toEqual({ ...forged, origin: 'model' });
  });

  test('that is piped into tail fails when the tests do, however it was started', async () => {
    const rig = await startRig({ files: { 'test.sh': 'echo 1 failing; exit 3\n' } });
    const command = 'sh test.sh | tail';
    const threadId = await rig.thread(green(command));
    await rig.session(threadId).check({ command });
    await rig.turn(threadId, 'Test it', call('epiphany_check', { command }), shell(command));
    const state = await rig.state(threadId);
    expect(state.recent_evidence).toMatchObject(Array(3).fill({ status: 'failed', exit_code: 3, origin: 'harness' }));
    expect(state.invariants[0].status).toBe('violated');
    expect(rig.eventsOf('warning').at(-1).message).toContain(command);
    expect(rig.outputs().at(-1)).toContain(rig.eventsOf('warning').at(-1).message);
  });

  test('that passes after the model edited the tests lists the changed files, tests first', async () => {
    const rig = await startRig({ files: { 'test/sum.test.sh': 'exit 1\n' } });
    const threadId = await rig.thread(green('sh test/sum.test.sh'));
    await rig.turn(
      threadId,
      'Make it pass',
      patch('*** Add File: a.js', '+a'),
      shell('echo true > test/sum.test.sh'),
      patch('*** Add File: z.js', '+z'),
      shell('sh test/sum.test.sh'),
    );
    expect((await rig.state(threadId)).recent_evidence).toMatchObject([
      { status: 'ok', current: true, changed_files: ['test/sum.test.sh', 'z.js', 'a.js'] },
    ]);
  });
});

describe('a claim about a function', () => {
  const { code_refs, edited, files, node, refIn } = claim;

  async function anchored() {
    const rig = await startRig({ files });
    return { rig, threadId: await rig.thread(claim.patch) };
  }

  test('stays stale when it is read, sent back or reworded, until it is reanchored', async () => {
    const { rig, threadId } = await anchored();
    writeFiles(rig.cwd, { 'cart.js': edited });
    await rig.turn(
      threadId,
      'Tidy the map',
      call('epiphany_read', { stale: true }),
      call('epiphany_update', { patch: node({ title: 'The total', code_refs }) }),
    );
    expect(refIn(JSON.parse(rig.outputs()[0])).freshness).toBe('stale');
    const sentBack = await rig.update(threadId, await rig.state(threadId));
    expect(sentBack.changedFields).toEqual([]);
    expect(refIn(sentBack.epiphanyState).freshness).toBe('stale');
    expect(refIn((await rig.update(threadId, { reanchor: ['total'] })).epiphanyState).freshness).toBe('fresh');
  });
});
