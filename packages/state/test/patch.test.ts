import { threadStateSchema } from '@epiphany/protocol';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyPatch, markCurrent, patchJsonSchema } from '../src/index.js';
import { jsonBytes } from '../src/patch/size.js';
import {
  anyPatch,
  anyState,
  attempt,
  badPaths,
  byUser,
  note,
  ran,
  refusal,
  sample,
  throughJson,
  times,
  withRefs,
} from './states.js';

const nodes = (...records) => ({ graphs: { architecture: { nodes: records } } });
const edges = (...records) => ({ graphs: { architecture: { edges: records } } });
const firstRefs = (state) => state.graphs.architecture.nodes[0].code_refs;

describe('merging', () => {
  it('makes a state from a first update', () => {
    expect(byUser(undefined, { mode: { name: 'observe' } })).toEqual({ revision: 0, mode: { name: 'observe' } });
  });

  it('merges objects by key, clears with null, and replaces plain lists', () => {
    const state = byUser(sample, { objective: null, scratch: { hypothesis: 'Off by one', notes: ['two'] } });
    expect(state).not.toHaveProperty('objective');
    expect(state.scratch).toEqual({ summary: 'Half way', hypothesis: 'Off by one', notes: ['two'] });
  });

  it('leaves empty fields out', () => {
    expect(byUser(sample, { scratch: { summary: '', notes: [] } })).not.toHaveProperty('scratch');
  });

  it('upserts records by id, and requires fields only of new ones', () => {
    const state = byUser(sample, {
      subgoals: [
        { id: 'parse', title: 'Parse', status: 'pending' },
        { id: 'lex', status: 'done' },
      ],
    });
    expect(state.subgoals).toEqual([
      { id: 'lex', title: 'Write the lexer', status: 'done', origin: 'user' },
      { id: 'parse', title: 'Parse', status: 'pending', origin: 'user' },
    ]);
    expect(badPaths(() => byUser(sample, { subgoals: [{ id: 'new' }, { id: 'lex', title: null }] }))).toEqual([
      'subgoals[0].status',
      'subgoals[0].title',
      'subgoals[1].title',
    ]);
  });

  it('replaces the intent and code refs whole', () => {
    const state = byUser(sample, {
      intent: { reason: 'Docs' },
      ...nodes({ id: 'lexer', code_refs: [{ path: '.\\src\\x/../new.ts' }] }),
    });
    expect(state.intent).toEqual({ reason: 'Docs' });
    expect(firstRefs(state)).toEqual([{ path: 'src/new.ts' }]);
  });

  it('matches an edge or link with no id on its ends and kind, and gives a new one an id', () => {
    const ends = { source_id: 'lexer', target_id: 'parser' };
    const state = byUser(
      sample,
      edges({ ...ends, kind: 'feeds', label: 'tokens' }, { ...ends, kind: 'calls' }, { ...ends, kind: 'calls' }),
    );
    expect(state.graphs.architecture.edges.map(({ id, label }) => [id, label])).toEqual([
      ['feeds', 'tokens'],
      ['lexer-calls-parser', undefined],
    ]);
    const link = { dataflow_node_id: 'tokens', architecture_node_id: 'lexer', relationship: 'made by' };
    expect(byUser(sample, { graphs: { links: [link] } }).graphs.links).toEqual([
      { ...link, id: 'made', origin: 'user' },
    ]);
  });

  it('puts new observations first', () => {
    expect(byUser(sample, { observations: [note('a'), note('b')] }).observations.map(({ id }) => id)).toEqual([
      'a',
      'b',
      'why',
    ]);
  });

  it('removes a node with its edges, links and frontier entries', () => {
    const state = byUser(sample, { remove: ['lexer'] });
    expect(state.graphs).toEqual({
      architecture: { nodes: [sample.graphs.architecture.nodes[1]] },
      dataflow: sample.graphs.dataflow,
    });
    expect(state.graph_frontier).toEqual({ active_node_ids: ['parser'], open_question_ids: ['why'] });
  });

  it('leaves no mention of records that null cleared', () => {
    const state = byUser(sample, {
      graphs: { architecture: null },
      subgoals: null,
      observations: null,
      invariants: null,
    });
    expect(Object.keys(state).sort()).toEqual(['graphs', 'intent', 'mode', 'objective', 'revision', 'scratch']);
    expect([state.graphs.links, state.intent.invariant_ids]).toEqual([undefined, undefined]);
  });

  it('makes an invariant assumed again when its description or check is new', () => {
    const verified = ran(sample, 'run', 'npm test');
    for (const change of [{ description: 'Other' }, { check: 'true' }, { check: null, status: 'verified' }]) {
      expect(byUser(verified, { invariants: [{ id: 'green', ...change }] }).invariants[1].status).toBe('assumed');
    }
    expect(byUser(verified, { invariants: [{ id: 'green', rationale: 'CI' }] }).invariants[1].status).toBe('verified');
  });

  it('shares what it does not change', () => {
    const state = byUser(sample, nodes({ id: 'parser', title: 'The parser' }));
    expect(state.invariants).toBe(sample.invariants);
    expect(state.graphs.architecture.nodes[0]).toBe(sample.graphs.architecture.nodes[0]);
  });
});

describe('sending back what was read', () => {
  const stored = ran(withRefs(sample, { lexer: { fingerprint: 'f' } }), 'run', 'npm test');
  const shown = withRefs(markCurrent(stored, 'now'), {
    lexer: { path: 'src/moved.ts', start_line: 5, end_line: 13, freshness: 'stale' },
  });
  shown.graph_frontier.dirty_paths = ['src/moved.ts'];
  shown.churn = { graph_freshness: 'stale' };
  shown.retrieval = { status: 'ready' };

  it.each(['user', 'model'])('is no change for the %s', (origin) => {
    expect(applyPatch(stored, throughJson(shown), { origin, shown }).state).toBe(stored);
  });

  it('does not freeze a derived value that has changed since', () => {
    expect(byUser(stored, { churn: shown.churn, graph_frontier: shown.graph_frontier })).toBe(stored);
  });

  it('keeps a key that a later release stored', () => {
    const later = { ...sample, mood: 'calm' };
    expect(byUser(later, throughJson(later))).toBe(later);
  });

  it('can remove a record on the way', () => {
    expect(byUser(stored, { ...throughJson(shown), remove: ['lexer'] }, shown)).toEqual(
      byUser(stored, { remove: ['lexer'] }),
    );
  });

  it('keeps the anchor of a reworded claim, and none for a ref to another place', () => {
    const code_refs = [
      { path: 'src/other.ts', fingerprint: 'forged', freshness: 'fresh' },
      { ...firstRefs(shown)[0], note: 'New words' },
    ];
    expect(firstRefs(byUser(stored, nodes({ id: 'lexer', title: 'Reworded', code_refs }), shown))).toEqual([
      { path: 'src/other.ts' },
      { ...firstRefs(stored)[0], note: 'New words' },
    ]);
  });

  it('ignores what only the harness writes', () => {
    const patch = {
      revision: 99,
      last_updated_turn_id: 't',
      ledger: null,
      retrieval: {},
      subgoals: [{ id: 'lex', origin: 'model' }],
    };
    expect(byUser(stored, patch)).toBe(stored);
  });

  it('hands on the ids to reanchor', () => {
    expect(applyPatch(stored, { reanchor: ['lexer'] }, { origin: 'model' })).toEqual({
      state: stored,
      reanchor: ['lexer'],
    });
  });
});

describe('refusals', () => {
  it('names every bad field at once, whatever its kind of fault', () => {
    const patch = {
      colour: 'red',
      objective: 7,
      active_subgoal_id: 'lexer',
      subgoals: [
        { id: 'lex', status: 'finished' },
        'lex',
        { id: 'db', title: 'Taken', status: 'done' },
        { title: 'No id', status: 'done' },
      ],
      invariants: [
        { id: 'db', code_refs: [{ path: '../up' }, { path: 'a', start_line: 5, end_line: 2 }, { start_line: 0 }] },
      ],
      ...edges({ source_id: 'lexer', target_id: 'tokens', kind: 'calls' }),
      graph_frontier: { open_gap_ids: ['why', 'nowhere'] },
      intent: { paths: ['/etc'] },
      remove: ['ghost'],
      reanchor: 'lexer',
    };
    expect(badPaths(() => byUser(sample, patch))).toEqual([
      'active_subgoal_id',
      'colour',
      'graph_frontier.open_gap_ids[1]',
      'graphs.architecture.edges[0].target_id',
      'intent.paths[0]',
      'intent.reason',
      'invariants[0].code_refs[0].path',
      'invariants[0].code_refs[1].end_line',
      'invariants[0].code_refs[2].path',
      'invariants[0].code_refs[2].start_line',
      'objective',
      'reanchor',
      'remove[0]',
      'subgoals[0].status',
      'subgoals[1]',
      'subgoals[2].id',
      'subgoals[3].id',
    ]);
  });

  it('says how to mend a field', () => {
    const message = refusal(() =>
      byUser(sample, { scratch: { note: 'x' }, subgoals: [{ id: 'lex', status: 'in_progress' }] }),
    );
    expect(message).toContain('the keys here are summary, hypothesis, next_probe, notes');
    expect(message).toContain('must be one of pending, active, blocked, done, dropped');
  });

  it.each(['/etc/passwd', '..', 'a/../../b', '..\\b', 'C:\\b', '\\\\host\\share', '~/b', 'file:///b', 'a\0b'])(
    'refuses a ref to %j',
    (path) => {
      expect(refusal(() => byUser(sample, nodes({ id: 'lexer', code_refs: [{ path }] })))).toContain(
        'outside the workspace',
      );
    },
  );

  it('refuses an id that is given twice, used for two kinds, or both written and removed', () => {
    const subgoal = { id: 'x', title: 'X', status: 'done' };
    expect(badPaths(() => byUser(sample, { subgoals: [subgoal, subgoal] }))).toEqual(['subgoals[1].id']);
    expect(badPaths(() => byUser(sample, { subgoals: [subgoal], observations: [note('x')] }))).toEqual([
      'observations[0].id',
    ]);
    expect(badPaths(() => byUser(sample, { subgoals: [subgoal], remove: ['x'] }))).toEqual(['remove[0]']);
    expect(badPaths(() => byUser(sample, { graphs: null, observations: [note('lexer')] }))).toEqual([
      'observations[0].id',
    ]);
  });

  it.each([{}, { subgoals: [] }, { graphs: { architecture: {} }, remove: [] }, { scratch: {} }])(
    'finds no content in %j',
    (patch) => {
      expect(refusal(() => byUser(undefined, patch))).toContain('no content');
    },
  );

  it('finds no content in made-up fields of the harness, but takes back a state that has no others', () => {
    expect(refusal(() => byUser(undefined, { revision: 5, ledger: { requests: [] } }))).toContain('no content');
    expect(byUser({ revision: 5 }, { revision: 5 })).toEqual({ revision: 5 });
  });

  it('gives a mode with only a kind the default name', () => {
    expect(byUser(undefined, { mode: { kind: 'review' } }).mode).toEqual({ name: 'observe', kind: 'review' });
  });

  it.each([[null], ['text'], [[]], [3]])('refuses %j as a patch', (patch) => {
    expect(refusal(() => byUser(sample, patch))).toContain('must be a JSON object');
  });

  it('refuses a state over 8 MB, counted in bytes', () => {
    const large = byUser(sample, { objective: 'é'.repeat(3_000_000) });
    expect(refusal(() => byUser(large, { scratch: { summary: 'é'.repeat(1_500_000) } }))).toMatch(/scratch: .*8 MB/);
  });

  it('keeps its message short when thousands of fields are bad', () => {
    const message = refusal(() => byUser(sample, { subgoals: times(5000, () => 1) }));
    expect(message).toContain('and 4900 more');
    expect(message.length).toBeLessThan(5000);
  });

  it('treats __proto__ and constructor as unknown keys, and as ordinary ids', () => {
    const patch = JSON.parse('{"__proto__": {"bad": 1}, "scratch": {"constructor": {"prototype": {"bad": 1}}}}');
    expect(badPaths(() => byUser(sample, patch))).toEqual(['__proto__', 'scratch.constructor']);
    expect(byUser(sample, { observations: [note('__proto__')] }).observations[0].id).toBe('__proto__');
    expect({}.bad).toBeUndefined();
  });

  it('does not descend into deep nesting', () => {
    const deep = JSON.parse(`${'[{"a":'.repeat(50_000)}1${'}]'.repeat(50_000)}`);
    const patch = {
      objective: deep,
      ledger: deep,
      scratch: { notes: deep },
      subgoals: [{ id: deep, title: deep, status: 'done' }],
      other: deep,
    };
    expect(badPaths(() => byUser(sample, patch))).toEqual([
      'objective',
      'other',
      'scratch.notes[0]',
      'subgoals[0].id',
      'subgoals[0].title',
    ]);
  });
});

describe('for any state', () => {
  it('a patch gives a valid state or a refusal, and leaves the old state as it was', () => {
    fc.assert(
      fc.property(anyState, anyPatch, (state, patch) => {
        const copy = structuredClone(state);
        const next = attempt(state, () => byUser(state, patch));
        expect(state).toEqual(copy);
        expect(threadStateSchema.parse(next)).toEqual(next);
        expect(jsonBytes(next)).toBe(Buffer.byteLength(JSON.stringify(next)));
        // A first update checks every id, so this passes only if none is doubled or dangling.
        expect(byUser(undefined, next).graphs).toEqual(next.graphs);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('any JSON in any field is accepted or refused, and never crashes', () => {
    const junk = fc.jsonValue({ maxDepth: 2 });
    const inner = fc.dictionary(
      fc.constantFrom(
        'id',
        'code_refs',
        'path',
        'check',
        'status',
        'nodes',
        'edges',
        'links',
        'source_id',
        'kind',
        'paths',
        'evidence_ids',
        'name',
      ),
      fc.oneof(junk, fc.constantFrom('green', 'why')),
    );
    const patch = fc.dictionary(
      fc.constantFrom(...Object.keys(threadStateSchema.shape), 'remove'),
      fc.oneof(junk, inner, fc.array(inner)),
      { maxKeys: 2 },
    );
    fc.assert(
      fc.property(patch, fc.constantFrom('user', 'model'), (given, origin) => {
        threadStateSchema.parse(attempt(sample, () => applyPatch(sample, given, { origin }).state));
      }),
      { seed: 2, numRuns: 2000 },
    );
  });

  it('what was read can be sent back by the model as no change', () => {
    fc.assert(
      fc.property(anyState, (state) => {
        const shown = markCurrent(state, 'later');
        expect(applyPatch(state, throughJson(shown), { origin: 'model', shown }).state).toBe(state);
      }),
      { seed: 3 },
    );
  });
});

describe("the tool's schema", () => {
  it('is small and plain', () => {
    const json = JSON.stringify(patchJsonSchema);
    expect(json.length).toBeLessThan(4400);
    expect(json).not.toMatch(/\$ref|pattern|maxLength|anyOf/);
  });

  it('names only keys and values that a patch takes', () => {
    const exampleOf = (schema) => {
      if (schema.type === 'array') return [exampleOf(schema.items)];
      if (schema.type !== 'object') return schema.enum?.at(-1) ?? (schema.type === 'integer' ? 1 : 'x');
      return Object.fromEntries(Object.entries(schema.properties).map(([key, field]) => [key, exampleOf(field)]));
    };
    expect(refusal(() => byUser(undefined, exampleOf(patchJsonSchema)))).not.toMatch(/unknown key|must be|is required/);
  });
});
