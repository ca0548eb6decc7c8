import { expect, it } from 'vitest';
import { applyPatch, gateWrite, recordWrites, reportStaleWrites, staleClaimIds } from '../src/index.js';
import { byModel, byUser, sample, times, withRefs } from './states.js';

const enforced = byUser(sample, { mode: { name: 'enforce' } });
const stale = withRefs(enforced, { lexer: { freshness: 'stale' } });
const suggestedPatch = (message) => JSON.parse(message.slice(message.indexOf('{'))).patch;

it('never blocks under observe, or with no mode', () => {
  expect(gateWrite({ ...stale, mode: { name: 'observe' } }, ['src/lex.ts', 'db/a'], ['lexer'])).toBeUndefined();
  expect(gateWrite({ revision: 0 }, ['a'], [])).toBeUndefined();
});

it('lets through what the intent covers, by file, folder or root', () => {
  for (const path of ['src/lex.ts', './src/', '.']) {
    expect(
      gateWrite(byModel(enforced, { intent: { reason: 'Lexing', paths: [path] } }), ['src/lex.ts'], []),
    ).toBeUndefined();
  }
});

it.each([
  ['no intent is declared for src2/é b.ts', byUser(enforced, { intent: null })],
  ['the intent does not cover src2/é b.ts', enforced],
])('refuses because %s, and the call that it gives unblocks it', (reason, state) => {
  const paths = ['src2/é b.ts', 'src/a.ts', '../outside'];
  const message = gateWrite(state, paths, []);
  expect(message).toContain(reason);
  expect(gateWrite(byModel(state, suggestedPatch(message)), paths, [])).toBeUndefined();
});

it('refuses an edit under a claim only if it was stale when the turn began, and still is', () => {
  expect(suggestedPatch(gateWrite(stale, ['src/lex.ts'], staleClaimIds(stale)))).toEqual({ reanchor: ['lexer'] });
  expect(gateWrite(stale, ['src/lex.ts'], [])).toBeUndefined();
  expect(gateWrite(stale, ['src/other.ts'], ['lexer'])).toBeUndefined();
  expect(gateWrite(enforced, ['src/lex.ts'], ['lexer'])).toBeUndefined();
});

it('gives one call for a missing intent and for code that is gone', () => {
  const stored = byUser(enforced, { intent: null });
  const shown = withRefs(stored, { lexer: { freshness: 'missing' } });
  const patch = suggestedPatch(gateWrite(shown, ['src/lex.ts'], ['lexer']));
  const { state } = applyPatch(stored, patch, { origin: 'model', shown });
  expect(state.graphs.architecture.nodes[0]).not.toHaveProperty('code_refs');
  expect(gateWrite(state, ['src/lex.ts'], ['lexer'])).toBeUndefined();
});

it('reports afterwards what a command wrote against the gate, briefly', () => {
  const changes = times(3000, (n) => ({ path: `db/${n}.sql`, change: 'added' }));
  const { state, warnings } = recordWrites(enforced, 't', changes);
  expect(state.churn.unexplained_writes).toBe(3000);
  expect(suggestedPatch(warnings[0]).intent.paths).toEqual(['src', 'db']);
  expect(reportStaleWrites(stale, ['src/lex.ts'], ['lexer'])).toEqual([expect.stringContaining('(lexer)')]);
  expect(reportStaleWrites({ ...stale, mode: undefined }, ['src/lex.ts'], ['lexer'])).toEqual([]);
});
