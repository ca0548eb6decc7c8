import { describe, expect, it } from 'vitest';
import {
  checkpoint,
  closeRequests,
  hasChecks,
  markCurrent,
  openRequest,
  recordCheck,
  recordWrites,
} from '../src/index.js';
import { byUser, ran, sample, times } from './states.js';

const empty = { revision: 3 };
const asked = (state, turnId, status) =>
  closeRequests(openRequest(state, { turnId, text: `Do ${turnId}` }), turnId, status);
const write = (state, ...paths) =>
  recordWrites(
    state,
    't',
    paths.map((path) => ({ path, change: 'modified' })),
  );
const run = {
  id: 'run',
  command: 'npm test',
  exitCode: 0,
  summary: '3 passed',
  outputDigest: 'out',
  workspaceDigest: 'now',
};

describe('requests', () => {
  it('closes a turn with its steers, leaves other turns open, and takes no revision', () => {
    const requests = [
      { turnId: 'x', text: 'X' },
      { turnId: 'y', text: 'Y', conversationId: 'c' },
      { turnId: 'x', text: 'Also' },
    ];
    expect(closeRequests(requests.reduce(openRequest, empty), 'x', 'answered')).toEqual({
      revision: 3,
      ledger: {
        requests: [
          { turn_id: 'x', text: 'X', status: 'answered' },
          { turn_id: 'y', text: 'Y', status: 'open', conversation_id: 'c' },
          { turn_id: 'x', text: 'Also', status: 'answered', steer: 1 },
        ],
      },
    });
  });

  it('lets the intent lapse when the turn ends', () => {
    expect(closeRequests(sample, 't', 'failed')).not.toHaveProperty('intent');
  });

  it('keeps unfinished requests when it trims', () => {
    const start = asked(asked(openRequest(empty, { turnId: 'a', text: 'A' }), 'b', 'interrupted'), 'c', 'failed');
    const { requests } = times(300, (n) => `t${n}`).reduce((state, id) => asked(state, id, 'answered'), start).ledger;
    expect(requests.map(({ turn_id }) => turn_id)).toEqual(['a', 'b', 'c', ...times(50, (n) => `t${250 + n}`)]);
  });

  it('clips a long request on a code point', () => {
    const { text } = openRequest(empty, { turnId: 't', text: '😀'.repeat(5000) }).ledger.requests[0];
    expect(text).toBe(`${'😀'.repeat(999)}…`);
  });
});

describe('writes', () => {
  it.each([
    ['added', 'modified', 'added'],
    ['deleted', 'added', 'modified'],
    ['modified', 'deleted', 'deleted'],
  ])('lists a file that was %s and then %s once, as %s', (first, second, change) => {
    const { state } = recordWrites(empty, 't1', [{ path: 'a', change: first }]);
    expect(recordWrites(state, 't2', [{ path: 'a', change: second }]).state.ledger.files).toEqual([
      { path: 'a', change, turn_id: 't2', writes: 2 },
    ]);
  });

  it('counts writes that neither the intent nor a subgoal explains, and only counts', () => {
    const intending = byUser(empty, { intent: { reason: 'Lexing', paths: ['src/'] } });
    expect(write(intending, 'src/a.ts', 'src2/b.ts')).toMatchObject({
      state: { churn: { unexplained_writes: 1 } },
      warnings: [],
    });
    expect(write(sample, 'docs/a.md').state.churn).toBeUndefined();
    expect(
      write(byUser(sample, { subgoals: [{ id: 'lex', status: 'done' }] }), 'docs/a.md').state.churn.unexplained_writes,
    ).toBe(1);
  });

  it('warns when one file is rewritten again and again, until a check passes', () => {
    const third = times(3, () => 'src/a.ts').reduce(({ state }, path) => write(state, path), { state: sample });
    expect(third.warnings).toEqual([]);
    const { state, warnings } = write(third.state, 'src/a.ts');
    expect(warnings).toEqual([expect.stringContaining('src/a.ts has been rewritten 4 times')]);
    expect(state.churn.warning).toBe(warnings[0]);
    expect(ran(state, 'run', 'npm test').churn).toBeUndefined();
  });
});

describe('checks', () => {
  it('records evidence of the harness, and verifies or violates each invariant with that check', () => {
    const { state, evidence } = recordCheck(sample, { ...run, command: ' npm test\n' });
    expect(evidence).toEqual({
      id: 'run',
      origin: 'harness',
      kind: 'check',
      status: 'ok',
      summary: '3 passed',
      command: 'npm test',
      exit_code: 0,
      workspace_digest: 'now',
      output_digest: 'out',
    });
    expect(state.invariants.map(({ status }) => status)).toEqual(['assumed', 'verified']);
    const broken = ran(state, 'run', 'npm test', 1);
    expect(broken.invariants[1].status).toBe('violated');
    expect(broken.recent_evidence.map(({ id, status }) => `${id} ${status}`)).toEqual(['run-2 failed', 'run ok']);
    expect(broken.ledger.checks).toMatchObject([{ command: 'npm test', exit_code: 1 }]);
  });

  it("does not take another command for an invariant's check", () => {
    expect(recordCheck(sample, { ...run, command: 'npm test || true' }).state.invariants).toBe(sample.invariants);
  });

  it('lists the files that the thread had changed, tests first, even after a flood of writes', () => {
    const edited = write(sample, 'pkg/lex_test.go', 'test/lex.ts', 'src/LexTest.java', 'src/latest.ts').state;
    const { state } = write(edited, ...times(1000, (n) => `gen/${n}.ts`));
    expect(state.ledger.files).toHaveLength(300);
    expect(recordCheck(state, run).evidence.changed_files.slice(0, 4)).toEqual([
      'src/LexTest.java',
      'test/lex.ts',
      'pkg/lex_test.go',
      'gen/999.ts',
    ]);
  });

  it('warns when one check keeps failing, and starts counting again after a pass', () => {
    let state = sample;
    const warned = [1, 1, 1, 0, 1].map((exitCode) => {
      const result = recordCheck(state, { ...run, exitCode });
      state = result.state;
      return result.warnings.length;
    });
    expect(warned).toEqual([0, 0, 1, 0, 0]);
  });

  it('is current exactly while the workspace has the content that it ran on', () => {
    const state = ran(sample, 'run', 'npm test');
    const flags = (digest) => [
      markCurrent(state, digest).recent_evidence[0].current,
      markCurrent(state, digest).ledger.checks[0].current,
    ];
    expect(['now', 'edited', 'now', undefined].map(flags)).toEqual([
      [true, true],
      [false, false],
      [true, true],
      [false, false],
    ]);
    expect(markCurrent(state, 'now')).toBe(markCurrent(state, 'now'));
    expect([hasChecks(sample), hasChecks(state)]).toEqual([false, true]);
  });
});

it('checkpoints the revision and the frontier', () => {
  expect(checkpoint({ ...sample, revision: 7 }, 'c1').graph_checkpoint).toEqual({
    checkpoint_id: 'c1',
    graph_revision: 7,
    summary: 'The active step was lex',
    frontier_node_ids: ['lexer', 'parser'],
    open_question_ids: ['why'],
  });
});
