import fc from 'fast-check';
import {
  applyPatch,
  checkpoint,
  closeRequests,
  markCurrent,
  openRequest,
  recordCheck,
  recordPlan,
  recordWrites,
} from '../src/index.js';

export const throughJson = (value) => JSON.parse(JSON.stringify(value));

export const byUser = (state, patch, shown = state) => applyPatch(state, patch, { origin: 'user', shown }).state;

/** A patch of the model's, while the workspace has the given digest. */
export const byModel = (state, patch, digest = 'now') =>
  applyPatch(state, patch, { origin: 'model', shown: state && markCurrent(state, digest) }).state;

export const ran = (state, id, command, exitCode = 0, workspaceDigest = 'now') =>
  recordCheck(state, { id, command, exitCode, summary: 'output', outputDigest: 'out', workspaceDigest }).state;

/** The message with which a change is refused. */
export function refusal(change) {
  try {
    change();
  } catch (error) {
    if (error.code === 'invalidPatch') return error.message;
    throw error;
  }
  throw new Error('The patch was accepted.');
}

export const badPaths = (change) =>
  [...refusal(change).matchAll(/^- (\S+):/gm)].map((match) => match[1]).sort((a, b) => (a < b ? -1 : 1));

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const note = (id) => ({ id, summary: `About ${id}`, source_kind: 'search', status: 'pending' });

/** A state with every kind of record, all the user's. */
export const sample = byUser(undefined, {
  objective: 'Ship the parser',
  active_subgoal_id: 'lex',
  subgoals: [{ id: 'lex', title: 'Write the lexer', status: 'active' }],
  invariants: [
    { id: 'db', description: 'Leave db/ alone', status: 'assumed', code_refs: [{ path: 'db' }] },
    { id: 'green', description: 'The tests pass', status: 'assumed', check: 'npm test' },
  ],
  graphs: {
    architecture: {
      nodes: [
        { id: 'lexer', title: 'Lexer', code_refs: [{ path: 'src/lex.ts', start_line: 1, end_line: 9 }] },
        { id: 'parser', title: 'Parser', code_refs: [{ path: 'src' }] },
      ],
      edges: [{ id: 'feeds', source_id: 'lexer', target_id: 'parser', kind: 'feeds' }],
    },
    dataflow: { nodes: [{ id: 'tokens', title: 'Tokens' }] },
    links: [{ id: 'made', dataflow_node_id: 'tokens', architecture_node_id: 'lexer' }],
  },
  graph_frontier: { active_node_ids: ['lexer', 'parser'], active_edge_ids: ['feeds'], open_question_ids: ['why'] },
  scratch: { summary: 'Half way', notes: ['one'] },
  observations: [note('why')],
  mode: { name: 'observe' },
  intent: { reason: 'Lexing', paths: ['src'], invariant_ids: ['green'] },
});

/** The state with the first ref of the named architecture nodes changed, as anchoring or resolving would. */
export function withRefs(state, changes) {
  const copy = structuredClone(state);
  for (const node of copy.graphs.architecture.nodes) Object.assign(node.code_refs[0], changes[node.id]);
  return copy;
}

// Few ids and values, so that random patches often hit existing records.
const id = fc.constantFrom('db', 'green', 'lex', 'lexer', 'parser', 'tokens', 'feeds', 'why', 'run', 'a', 'b');
const text = fc.constantFrom('x', 'y', 'npm test');
const maybe = (arbitrary) => fc.oneof({ weight: 7, arbitrary }, { weight: 1, arbitrary: fc.constant(null) });
const few = (item) => maybe(fc.array(item, { minLength: 1, maxLength: 2 }));
const records = (fields, optional = {}) =>
  few(fc.record({ id, ...fields, ...optional }, { requiredKeys: ['id', ...Object.keys(fields)] }));
const graph = fc.oneof(
  fc.record({ nodes: records({ title: text }, { code_refs: few(fc.record({ path: text })) }) }),
  fc.record({ edges: few(fc.record({ source_id: id, target_id: id, kind: text })) }),
);
const field = fc.oneof(
  ...Object.entries({
    objective: maybe(text),
    active_subgoal_id: maybe(id),
    subgoals: records({ title: text, status: fc.constantFrom('active', 'done') }),
    invariants: records(
      { status: fc.constantFrom('assumed', 'verified', 'violated') },
      { description: text, check: maybe(text), origin: fc.constant('user') },
    ),
    graphs: maybe(fc.oneof(fc.record({ architecture: maybe(graph) }), fc.record({ dataflow: maybe(graph) }))),
    graph_frontier: maybe(fc.record({ active_node_ids: few(id), open_gap_ids: few(id) }, { requiredKeys: [] })),
    observations: records(
      { summary: text, source_kind: text, status: fc.constantFrom('pending', 'promoted') },
      { evidence_ids: few(id) },
    ),
    recent_evidence: records(
      { kind: fc.constant('check'), status: fc.constant('ok'), summary: text },
      { origin: fc.constant('harness'), exit_code: fc.constant(0) },
    ),
    scratch: maybe(fc.record({ summary: maybe(text), notes: few(text) })),
    mode: maybe(fc.record({ name: fc.constantFrom('observe', 'enforce') })),
    intent: maybe(fc.record({ reason: text, paths: few(text) })),
    remove: few(id),
  }).map(([key, value]) => fc.record({ [key]: value })),
);

export const anyPatch = fc.array(field, { minLength: 1, maxLength: 2 }).map((fields) => Object.assign({}, ...fields));

/** The change's result, or the state as it was if the change is refused. */
export function attempt(state, change) {
  try {
    return change(state);
  } catch (error) {
    if (error.code === 'invalidPatch') return state;
    throw error;
  }
}

const turn = fc.constantFrom('t1', 't2');
const anyStep = fc.oneof(
  { weight: 4, arbitrary: anyPatch.map((patch) => (state) => byUser(state, patch)) },
  fc.tuple(turn, text).map(
    ([turnId, words]) =>
      (state) =>
        openRequest(state, { turnId, text: words }),
  ),
  turn.map((turnId) => (state) => closeRequests(state, turnId, 'answered')),
  text.map((path) => (state) => recordWrites(state, 't1', [{ path, change: 'modified' }]).state),
  fc.tuple(id, text, fc.nat(1)).map((run) => (state) => ran(state, ...run)),
  fc
    .array(fc.record({ step: text, status: fc.constantFrom('pending', 'inProgress', 'completed') }), { maxLength: 4 })
    .map((steps) => (state) => recordPlan(state, steps)),
  fc.constant((state) => checkpoint(state, 'c')),
);

export const anyState = fc.array(anyStep, { maxLength: 25, size: 'max' }).map((steps) => steps.reduce(attempt, sample));
