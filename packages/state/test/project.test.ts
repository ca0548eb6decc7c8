import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findQuote, followWork, mapPaths, withProjectRules } from '../src/index.js';

const rules = fc.uniqueArray(
  fc.record({ id: fc.constantFrom('a', 'b', 'c'), description: fc.constantFrom('One', 'Two', 'Three') }),
  {
    comparator: (a, b) => a.id === b.id || a.description === b.description,
  },
);

it("a thread has exactly its project's rules after any changes of them, and keeps its own", () => {
  const own = { id: 'a', description: 'Its own', status: 'assumed', origin: 'user' };
  const start = { revision: 1, invariants: [own], subgoals: [{ id: 'b', title: 'A step', status: 'pending' }] };
  fc.assert(
    fc.property(fc.array(rules, { minLength: 1 }), (history) => {
      const state = history.reduce((before, now) => withProjectRules(before, now), start);
      const ids = [...state.invariants, ...state.subgoals].map(({ id }) => id);
      const words = (list) => new Set(list.map(({ description }) => description));
      expect(words(state.invariants.filter(({ scope }) => scope))).toEqual(words(history.at(-1)));
      expect(state.invariants.filter(({ scope }) => !scope)).toEqual([own]);
      expect(new Set(ids).size).toBe(ids.length);
      expect(withProjectRules(state, history.at(-1))).toBe(state);
    }),
    { seed: 15 },
  );
});

it.each([
  ['use tabs', 'Fix it. From now on, Use\n tabs. Thanks', 'Use\n tabs'],
  ['"don\'t touch db/"', 'Please don’t touch db/ again', 'don’t touch db/'],
  ['push to main', 'Good. Never push to main', 'Never push to main'],
  ['skip the linter', 'You may skip the linter only if it crashes. Go', 'skip the linter only if it crashes'],
  ['タブを使う', '今後はタブを使う。', 'タブを使う'],
  ['safe code', 'Write unsafe code', undefined],
  ['a', 'a', undefined],
])('the quote %j of %j is %j', (quote, message, found) => expect(findQuote(quote, [message])).toBe(found));

it('the frontier keeps the eight nodes that the work came to last', () => {
  const state = 'abcdefghia'.split('').reduce((before, id) => followWork(before, [id]), { revision: 0 });
  expect(state.graph_frontier.active_node_ids.join('')).toBe('aihgfedc');
});

it('renames paths, and no other text', () => {
  const state = { objective: 'a', intent: { reason: 'a', paths: ['a'] }, ledger: { files: [{ path: 'a' }] } };
  expect(mapPaths(state, (path) => `../${path}`)).toEqual({
    objective: 'a',
    intent: { reason: 'a', paths: ['../a'] },
    ledger: { files: [{ path: '../a' }] },
  });
});
