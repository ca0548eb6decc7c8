import { anchoredRecords } from '@epiphany/protocol';
import { expect, it } from 'vitest';
import { invariantsAt, nodeIdsAt, selectState } from '../src/index.js';
import { byModel, byUser, refusal, sample, times, withRefs } from './states.js';

const shown = withRefs(sample, { lexer: { fingerprint: 'opaque', freshness: 'stale' } });
const idsIn = (selection) => anchoredRecords(selectState(shown, selection)).map(({ id }) => id);

it('gives a node with its neighbours', () => {
  expect(idsIn({ id: 'lexer' })).toEqual(['lexer', 'parser', 'feeds', 'tokens', 'made']);
  expect(idsIn({ id: 'parser' })).toEqual(['lexer', 'parser', 'feeds']);
});

it('gives what is anchored in a file or folder, and what is stale', () => {
  expect(idsIn({ path: './src/' })).toEqual(['lexer', 'parser']);
  expect(idsIn({ path: 'db/schema.sql' })).toEqual(['db']);
  expect(idsIn({ stale: true })).toEqual(['lexer']);
  expect(idsIn({ stale: true, path: 'db' })).toEqual([]);
});

it('gives a top-level field by its name', () => {
  expect(selectState(shown, { id: 'scratch' })).toEqual({ revision: 0, scratch: sample.scratch });
});

it('gives everything but fingerprints, in a form that can be sent back', () => {
  expect(JSON.stringify(selectState(shown))).not.toContain('opaque');
  expect(byModel(shown, selectState(shown))).toBe(shown);
});

it('refuses an unknown id and a path outside the workspace', () => {
  expect(() => selectState(shown, { id: 'constructor' })).toThrow('No record has the id');
  expect(() => selectState(shown, { path: '../x' })).toThrow('outside the workspace');
});

it('cuts a large result, says so, and keeps it from being sent back', () => {
  const large = byUser(sample, {
    subgoals: times(3000, (n) => ({ id: `s${n}`, title: '語'.repeat(300), status: 'pending' })),
  });
  const result = selectState(large);
  expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThanOrEqual(24_000);
  expect(result).toMatchObject({ objective: sample.objective, truncated: expect.stringContaining('subgoals') });
  expect(refusal(() => byModel(large, result))).toContain('truncated');
});

it('finds the invariants and nodes anchored at a place, the narrowest first', () => {
  expect(invariantsAt(shown, ['db/a.sql', 'dbx']).map(({ id }) => id)).toEqual(['db']);
  expect(nodeIdsAt(shown, 'src/lex.ts', 9, 20)).toEqual(['lexer', 'parser']);
  expect(nodeIdsAt(shown, 'src/lex.ts', 10, 20)).toEqual(['parser']);
  expect(nodeIdsAt(shown, 'srcs/lex.ts')).toEqual([]);
});

it('takes a one-line anchor for its whole file', () => {
  expect(nodeIdsAt(withRefs(sample, { lexer: { end_line: 1 } }), 'src/lex.ts', 10, 20)).toEqual(['lexer', 'parser']);
});
