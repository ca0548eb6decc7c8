import fc from 'fast-check';
import { expect, it } from 'vitest';
import { flagsOf, focusOf, renderStateUpdate } from '../src/index.js';
import { faultsOf, hostileState, rule, times } from './states.js';

const node = (id, ref) => ({ id, title: id, code_refs: [{ path: `${id}.ts`, fingerprint: 'first', ...ref }] });
const withNodes = (near, far) => ({
  revision: 1,
  invariants: [rule('db', 'Leave db/ alone')],
  graphs: { architecture: { nodes: [node('near', near), node('far', far)] } },
  graph_frontier: { active_node_ids: ['near'] },
  intent: { reason: 'Editing' },
});
const seen = withNodes();
const news = (now, shown = now, toldFlags = []) =>
  renderStateUpdate({ seen, now, shownFocus: focusOf(shown), toldFlags })
    ?.text.split('\n')
    .slice(2, -1);

it('says nothing of what the transcript shows', () => {
  const bookkeeping = {
    revision: 2,
    last_updated_turn_id: 't',
    intent: undefined,
    ledger: { requests: [{ turn_id: 't', text: 'Go', status: 'open' }] },
    graph_checkpoint: { checkpoint_id: 'c', graph_revision: 1 },
    churn: { unexplained_writes: 3, warning: 'Churn: a.ts has been rewritten 4 times.' },
  };
  expect(news({ ...structuredClone(seen), ...bookkeeping })).toBeUndefined();
});

it('tells only what changed: new rules word for word, fields, and removals', () => {
  expect(news({ ...seen, objective: 'Ship', invariants: [rule('api', 'Keep the API')] })).toEqual([
    'Objective: Ship',
    'Rules:',
    "- [assumed, user's rule] api: Keep the API",
    'Removed: db',
  ]);
});

it('shows a node that the frontier moved to', () => {
  expect(news({ ...seen, graph_frontier: { active_node_ids: ['far'] } })).toEqual([
    'In focus: nodes: far',
    'Nodes:',
    '- [architecture] far: far | at far.ts',
  ]);
});

it('stays short when much changed', () => {
  const graphs = { architecture: { nodes: times(500, (n) => node(`n${n}`)) } };
  expect(news({ ...seen, graphs }).join('\n').length).toBeLessThan(500);
});

it('tells once that a claim on the frontier went stale, and again when the edit is undone', () => {
  const stale = withNodes({ freshness: 'stale' }, { freshness: 'stale' });
  const told = flagsOf(focusOf(stale));
  expect(news(seen, stale).slice(1)).toEqual(['- [stale] near | at near.ts (edited since)']);
  expect(news(seen, stale, told)).toBeUndefined();
  expect(news(seen, seen, told).slice(1)).toEqual(['- [fresh again] near | at near.ts']);
});

it("says nothing of the model's own reanchoring", () => {
  const told = flagsOf(focusOf(withNodes({ freshness: 'stale' })));
  expect(news(seen, withNodes({ fingerprint: 'second' }), told)).toBeUndefined();
});

it('tells that a check is outdated, but not that the model ran it again', () => {
  const checked = (workspace_digest, current) => ({
    ...seen,
    ledger: { checks: [{ command: 'make', exit_code: 0, workspace_digest, current }] },
  });
  expect(news(seen, checked('a', false)).slice(1)).toEqual(['- [passed, outdated] `make`']);
  expect(news(seen, checked('b', true), flagsOf(focusOf(checked('a', false))))).toBeUndefined();
});

it('keeps the same focus while only requests are added', () => {
  expect(focusOf({ ...seen, ledger: { requests: [] } })).toBe(focusOf(seen));
  expect(focusOf({ ...seen, invariants: [] })).not.toBe(focusOf(seen));
});

it('is bounded and closed for any change', () => {
  fc.assert(
    fc.property(hostileState, (now) => {
      expect(faultsOf(renderStateUpdate({ seen, now, shownFocus: focusOf(now), toldFlags: [] }).text)).toEqual([]);
    }),
    { seed: 3, numRuns: 40 },
  );
});
