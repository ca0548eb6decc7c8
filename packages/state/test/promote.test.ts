import { expect, it } from 'vitest';
import { markCurrent, promote } from '../src/index.js';
import { byModel, byUser, ran, refusal, sample } from './states.js';

const checked = ran(ran(ran(sample, 'old', 'make', 0, 'earlier'), 'bad', 'lint', 2), 'good', 'npm test');
const state = byModel(checked, { recent_evidence: [{ id: 'said', kind: 'check', status: 'ok', summary: 'Trust me' }] });
const patch = { graphs: { dataflow: { nodes: [{ id: 'ast', title: 'Syntax tree' }] } }, reanchor: ['lexer'] };
const ask = (promotion, origin = 'model', from = state) =>
  promote(from, { observationId: 'why', ...promotion }, { origin, shown: markCurrent(from, 'now') });

it('promotes on current passing evidence, cites it, and applies the patch', () => {
  const result = ask({ evidenceId: 'good', patch });
  expect(result).toMatchObject({ accepted: true, reasons: [], reanchor: ['lexer'] });
  expect(result.state.observations[0]).toMatchObject({ status: 'promoted', evidence_ids: ['good'] });
  expect(result.state.graphs.dataflow.nodes[1]).toEqual({ id: 'ast', title: 'Syntax tree', origin: 'model' });
  expect(ask({ evidenceId: 'good' }, 'model', result.state).reasons).toEqual([
    'Observation "why" is already promoted.',
  ]);
});

it('uses the evidence that the observation cites', () => {
  const citing = byModel(state, { observations: [{ id: 'why', evidence_ids: ['bad', 'good'] }] });
  expect(ask({}, 'model', citing).accepted).toBe(true);
});

it.each([
  [{}, 'cites no evidence'],
  [{ evidenceId: 'said' }, 'not recorded by the harness'],
  [{ evidenceId: 'bad' }, '"lint" (bad) failed'],
  [{ evidenceId: 'old' }, 'no longer current'],
  [{ evidenceId: 'ghost' }, 'does not exist'],
  [{ evidenceId: 'good', observationId: 'ghost' }, 'does not exist'],
  [{ evidenceId: 'good', patch: { remove: ['db'] } }, 'only the user can remove it'],
])('refuses %j with its reason, and changes nothing', (promotion, reason) => {
  expect(ask({ patch, ...promotion })).toEqual({
    accepted: false,
    reasons: [expect.stringContaining(reason)],
    state,
    reanchor: [],
  });
});

it("takes the user's word, but not evidence of theirs that does not hold", () => {
  expect([ask({}, 'user').accepted, ask({ evidenceId: 'bad' }, 'user').accepted]).toEqual([true, false]);
});

it.each([
  [['bad'], 'failed'],
  [['old'], 'no longer current'],
  [['good', 'bad'], 'failed'],
])('refuses the user an observation that cites %j, until they overrule it', (evidence_ids, reason) => {
  const citing = byModel(state, { observations: [{ id: 'why', evidence_ids }] });
  expect(ask({}, 'user', citing)).toMatchObject({
    accepted: false,
    reasons: [expect.stringContaining(reason)],
    evidence: [{ id: evidence_ids.at(-1) }],
  });
  const byHand = { observations: [{ id: 'why', status: 'promoted' }] };
  expect(refusal(() => byUser(citing, byHand, markCurrent(citing, 'now')))).toContain(reason);
  expect(ask({ overrule: true }, 'user', citing).state.observations[0]).toMatchObject({ vouched: true });
});

it("is the user's word only where no check bears it out, and the model cannot overrule", () => {
  const vouched = (promotion) => ask(promotion, 'user').state.observations[0].vouched;
  expect([vouched({}), vouched({ evidenceId: 'good' })]).toEqual([true, undefined]);
  expect(ask({ evidenceId: 'bad', overrule: true }).accepted).toBe(false);
});
