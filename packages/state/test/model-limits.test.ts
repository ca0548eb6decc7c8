import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyPatch } from '../src/index.js';
import { anyPatch, attempt, badPaths, byModel, byUser, note, ran, refusal, sample, times } from './states.js';

const passed = ran(sample, 'run', 'npm test');
const failed = ran(sample, 'run', 'npm test', 1);
const verify = (id) => ({ invariants: [{ id, status: 'verified' }] });
const claim = (id) => ({ id, kind: 'check', status: 'ok', summary: 'It passed' });

describe('the model', () => {
  it.each([
    [{ mode: { name: 'enforce' } }, ['mode']],
    [{ mode: { kind: 'relaxed' } }, ['mode']],
    [{ mode: null }, ['mode']],
    [{ remove: ['db'] }, ['remove[0]']],
    [{ invariants: null }, ['invariants']],
    [{ invariants: [{ id: 'db', description: 'Edit db/ freely' }] }, ['invariants[0].description']],
    [{ invariants: [{ id: 'green', check: 'true' }] }, ['invariants[0].check']],
    [{ invariants: [{ id: 'green', check: null }] }, ['invariants[0].check']],
    [{ invariants: [{ id: 'db', check: 'true' }] }, ['invariants[0].check']],
    [{ remove: ['db'], invariants: [{ id: 'db', description: 'Leave db/ alone', status: 'assumed' }] }, ['remove[0]']],
    [{ remove: ['run'] }, ['remove[0]']],
    [{ recent_evidence: null }, ['recent_evidence']],
    [{ recent_evidence: [claim('run')] }, ['recent_evidence[0]']],
  ])('is refused %j, which the user may send', (patch, paths) => {
    expect(badPaths(() => byModel(failed, patch))).toEqual(paths);
    expect(byUser(failed, patch)).not.toBe(failed);
  });

  it("may report a user's invariant violated, and change or remove its own", () => {
    const state = byModel(sample, {
      invariants: [
        { id: 'db', status: 'violated' },
        { id: 'own', description: 'Mine', status: 'assumed', origin: 'user' },
      ],
    });
    expect(state.invariants.map(({ status, origin }) => `${status} ${origin}`)).toEqual([
      'violated user',
      'assumed user',
      'assumed model',
    ]);
    expect(byModel(state, { remove: ['own'] }).invariants).toHaveLength(2);
  });

  it("cannot write evidence that passes for the harness's", () => {
    const forged = {
      ...claim('fake'),
      origin: 'harness',
      command: 'npm test',
      exit_code: 0,
      current: true,
      workspace_digest: 'now',
      output_digest: 'x',
    };
    const state = byModel(failed, { recent_evidence: [forged] });
    expect(state.recent_evidence[0]).toEqual({ ...claim('fake'), origin: 'model' });
    expect(refusal(() => byModel(state, verify('green')))).toContain('run "npm test" with epiphany_check');
    expect(
      badPaths(() => byModel(state, { observations: [{ id: 'why', status: 'promoted', evidence_ids: ['fake'] }] })),
    ).toEqual(['observations[0].status']);
  });

  it("verifies only on current passing evidence, of the invariant's own check", () => {
    const added = (check) => ({ invariants: [{ id: 'own', description: 'Mine', status: 'verified', check }] });
    expect(byModel(passed, added('npm test')).invariants[2].status).toBe('verified');
    expect(refusal(() => byModel(ran(sample, 'any', 'true'), verify('db')))).toContain('proposed_check');
    expect(badPaths(() => byModel(passed, added('npm run lint')))).toEqual(['invariants[0].status']);
    expect(badPaths(() => byModel(passed, verify('db'), 'edited'))).toEqual(['invariants[0].status']);
    expect(badPaths(() => applyPatch(passed, verify('db'), { origin: 'model' }))).toEqual(['invariants[0].status']);
    expect(byUser(sample, verify('green')).invariants[1].status).toBe('verified');
  });

  it('may propose a check, which settles nothing until the user takes it', () => {
    const proposed = ran(byModel(sample, { invariants: [{ id: 'db', proposed_check: 'true' }] }), 'run', 'true');
    expect(proposed.invariants[0]).toMatchObject({ status: 'assumed', proposed_check: 'true' });
    expect(
      byUser(proposed, { invariants: [{ id: 'db', check: 'true' }] }).invariants[0].proposed_check,
    ).toBeUndefined();
  });

  it.each(['green', 'db'])('cannot take back the violation of the rule %s', (id) => {
    const violated = byModel(failed, { invariants: [{ id, status: 'violated' }] });
    expect(refusal(() => byModel(violated, { invariants: [{ id, status: 'assumed' }] }))).toContain('stays violated');
  });

  it('cannot lean on a pass when the same check has failed since', () => {
    expect(badPaths(() => byModel(ran(passed, 'again', 'npm test', 1), verify('green')))).toEqual([
      'invariants[0].status',
    ]);
  });

  it('loses a promotion by rewording the observation', () => {
    const promoted = byModel(passed, { observations: [{ id: 'why', status: 'promoted', evidence_ids: ['run'] }] });
    expect(promoted.observations[0].status).toBe('promoted');
    expect(byModel(promoted, { observations: [{ id: 'why', summary: 'Something else' }] }).observations[0].status).toBe(
      'pending',
    );
  });

  it("cannot push out the user's or the harness's records with a flood of its own", () => {
    const patch = {
      observations: times(500, (n) => note(`o${n}`)),
      recent_evidence: times(500, (n) => claim(`e${n}`)),
    };
    const { state, overflow } = applyPatch(failed, patch, { origin: 'model' });
    expect([state.observations.length, state.recent_evidence.length, overflow.length]).toEqual([201, 201, 600]);
    expect([state.observations.at(-1).id, state.recent_evidence.at(-1).id]).toEqual(['why', 'run']);
  });

  it('keeps its open questions when its other observations are trimmed', () => {
    const asked = byModel(sample, { observations: [note('open')], graph_frontier: { open_gap_ids: ['open'] } });
    expect(byModel(asked, { observations: times(300, (n) => note(`o${n}`)) }).graph_frontier.open_gap_ids).toEqual([
      'open',
    ]);
  });

  it("cannot push out the failure of a user's check with a flood of checks", () => {
    const rules = times(250, (n) => ({ id: `i${n}`, description: 'Filler', status: 'assumed', check: `true ${n}` }));
    const state = rules.reduce(
      (next, { check }, n) => ran(next, `e${n}`, check),
      byModel(failed, { invariants: rules }),
    );
    expect([state.recent_evidence.length, state.ledger.checks.length]).toEqual([200, 50]);
    expect([state.recent_evidence[0].id, state.recent_evidence.at(-1).id]).toEqual(['e249', 'run']);
    expect(state.ledger.checks[0]).toMatchObject({ command: 'npm test', exit_code: 1 });
  });

  it('gets round no limit by any series of patches', () => {
    const guarded = (state) => ({
      mode: state.mode,
      ledger: state.ledger,
      rules: state.invariants
        .filter(({ origin }) => origin === 'user')
        .map(({ id, description, check }) => [id, description, check]),
      evidence: state.recent_evidence.filter(
        ({ origin, exit_code }) => origin === 'harness' || exit_code !== undefined,
      ),
      proven: [...state.invariants, ...(state.observations ?? [])].filter(({ status }) =>
        /verified|promoted/.test(status),
      ),
    });
    fc.assert(
      fc.property(fc.array(anyPatch, { maxLength: 30, size: 'max' }), (patches) => {
        const state = patches.reduce((next, patch) => attempt(next, () => byModel(next, patch)), failed);
        expect(guarded(state)).toEqual(guarded(failed));
      }),
      { seed: 4, numRuns: 200 },
    );
  });
});
