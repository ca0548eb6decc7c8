import { standingOf } from '@epiphany/protocol';
import { expect, it } from 'vitest';
import { applyPatch, markCurrent, recordCheck } from '../src/index.js';
import { byUser, ran, refusal, sample, times } from './states.js';

const standings = (state, digest = 'now') => markCurrent(state, digest).invariants.map(standingOf);
const verify = (id) => ({ invariants: [{ id, status: 'verified' }] });
const run = { id: 'run', command: 'npm test', summary: '', outputDigest: 'out', workspaceDigest: 'now' };

it('a pass verifies only the code that it ran on, however many rules there are', () => {
  const rules = times(60, (n) => ({ id: `r${n}`, description: 'A rule', status: 'assumed', check: `test ${n}` }));
  const passed = rules.reduce(
    (state, { id, check }) => ran(state, `of-${id}`, check),
    byUser(undefined, { invariants: rules }),
  );
  expect(standings(passed)).toEqual(Array(60).fill('verified'));
  expect(standings(passed, 'edited')).toEqual(Array(60).fill('outdated'));
});

it('what was stored as verified with no run to show for it is not shown so', () => {
  const invariants = sample.invariants.map((rule) => ({ ...rule, status: 'verified' }));
  expect(standings({ ...sample, invariants })).toEqual(['assumed', 'outdated']);
});

it('a check that could not run, or whose content changed under it, neither verifies nor violates', () => {
  const passed = ran(sample, 'earlier', 'npm test');
  expect(standings(recordCheck(passed, { ...run, exitCode: 1, blocked: 'no network' }).state)[1]).toBe('blocked');
  expect(standings(recordCheck(passed, { ...run, exitCode: 0, workspaceDigest: undefined }).state)[1]).toBe('assumed');
});

it("a status set by hand is the user's word, and against a check must be meant", () => {
  expect(standings(byUser(sample, verify('db')))[0]).toBe('vouched');
  const failed = ran(sample, 'run', 'npm test', 1);
  const shown = markCurrent(failed, 'now');
  expect(refusal(() => byUser(failed, verify('green'), shown))).toContain('"npm test" (run) failed');
  const { state } = applyPatch(failed, verify('green'), { origin: 'user', shown, overrule: true });
  expect(standings(state)[1]).toBe('vouched');
  expect(standings(ran(state, 'again', 'npm test'))[1]).toBe('verified');
});
