import { readFileSync } from 'node:fs';
import { failure, writeFiles } from '@epiphany/test-kit';
import { call, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { startRig, text } from './rig.js';

test('each revision can be read, also one that was rolled back', async () => {
  const rig = await startRig();
  const threadId = await rig.thread();
  await rig.turn(threadId, 'one');
  await rig.update(threadId, { objective: 'First' });
  await rig.update(threadId, { objective: 'Second' });
  await rig.rewind(threadId, { numTurns: 1 });
  await rig.update(threadId, { objective: 'Third' });
  await rig.restart();
  const read = (revision) => rig.state(threadId, { revision });
  expect(await Promise.all([0, 1, 2, 3, 4].map(read))).toMatchObject([
    null,
    { revision: 1, objective: 'First' },
    { revision: 2, objective: 'Second' },
    null,
    { revision: 4, objective: 'Third' },
  ]);
  await expect(read(5)).rejects.toMatchObject(failure('notFound', 'latest is 4'));
});

test('each user turn of an active thread ends with one state record, and no other turn has any', async () => {
  const rig = await startRig();
  const threadId = await rig.thread({ objective: 'An aim' });
  await rig.turn(threadId, 'answered', shell('true'), call('epiphany_update', { patch: { objective: 'Another' } }));
  await rig.compact(threadId);
  await rig.turn(threadId, 'failed', { status: 400 });
  await rig.review(threadId);
  await rig.turn(threadId, 'interrupted', async () => {
    const { id } = rig.eventsOf('turnStarted').at(-1).turn;
    await rig.session(threadId).steer(id, text('a steer'));
    rig.session(threadId).interrupt(id);
    return { stall: true };
  });

  const { path, epiphanyState } = await rig.read(threadId);
  const records = readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const outline = records.flatMap(({ type, payload }) =>
    type === 'turn_started' ? payload.kind : type === 'epiphany_state' ? 'state' : [],
  );
  expect(outline.join(' ')).toBe('user state compaction user state review user state');
  expect(epiphanyState.ledger.requests.map(({ text: words, status }) => `${words}: ${status}`)).toEqual([
    'answered: answered',
    'failed: failed',
    'interrupted: interrupted',
    'a steer: interrupted',
  ]);
});

describe('stateUpdated', () => {
  test('tells of each revision first with its source, in order, even while bookkeeping is being announced', async () => {
    const rig = await startRig();
    const threadId = await rig.thread({ objective: 'An aim' });
    const { id } = await rig.turn(
      threadId,
      'one',
      call('epiphany_update', { patch: { scratch: { summary: 'Mine' } } }),
    );
    for (let n = 0; n < 60; n++) await rig.update(threadId, { objective: `Aim ${n}` });
    await rig.rewind(threadId, { numTurns: 1 });
    await rig.until('stateUpdated', ({ revision }) => revision === 63);

    const firsts = rig.eventsOf('stateUpdated').filter(({ revision }, at, all) => revision !== all[at - 1]?.revision);
    expect(firsts.map(({ source }) => source)).toEqual(['user', 'model', ...Array(61).fill('user')]);
    expect(firsts[1]).toMatchObject({ changedFields: ['scratch'], epiphanyState: { last_updated_turn_id: id } });
    expect(firsts.at(-1)).toMatchObject({ threadId, epiphanyState: { revision: 63, objective: 'An aim' } });
  });

  test('follows an outside edit with no new revision, and the model is told at its next request', async () => {
    const rig = await startRig({ files: { 'a.js': 'export const answer = compute(42);\n' } });
    const nodes = [{ id: 'answer', title: 'The answer', code_refs: [{ path: 'a.js', start_line: 1, end_line: 1 }] }];
    const threadId = await rig.thread({
      graphs: { architecture: { nodes } },
      graph_frontier: { active_node_ids: ['answer'] },
    });
    await rig.session(threadId).check({ command: 'true' });
    await rig.turn(threadId, 'one');

    writeFiles(rig.cwd, { 'a.js': 'export const answer = compute(43);\n' });
    const outdated = ({ epiphanyState: state }) =>
      !state.ledger?.checks[0].current && state.churn?.graph_freshness === 'stale';
    expect(await rig.until('stateUpdated', outdated)).toMatchObject({
      revision: 2,
      source: 'harness',
      epiphanyState: { graph_frontier: { dirty_paths: ['a.js'] }, recent_evidence: [{ current: false }] },
    });
    await rig.turn(threadId, 'two');
    expect(rig.sent().at(-2)).toMatch(/\[stale\] answer/);
    await rig.update(threadId, { reanchor: ['answer'] }, { expectedRevision: 2 });
  });
});
