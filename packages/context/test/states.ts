import fc from 'fast-check';

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const rule = (id, description, fields = {}) => ({
  id,
  description,
  status: 'assumed',
  origin: 'user',
  ...fields,
});

/** A state with every section, whose texts come from `text` and whose lists have `count` entries. */
export function filled(text, count) {
  const id = (kind, n) => `${kind}${n}${text('id')}`;
  const refs = times(5, (n) => ({
    path: text('path'),
    symbol: text('symbol'),
    start_line: n + 1,
    end_line: 99,
    freshness: 'stale',
  }));
  const list = (kind, fields) => times(count, (n) => ({ id: id(kind, n), code_refs: refs, ...fields(n) }));
  const ids = (kind) => times(count, (n) => id(kind, n));
  return {
    revision: 1,
    objective: text(),
    active_subgoal_id: id('goal', 0),
    subgoals: list('goal', () => ({ title: text(), summary: text(), status: 'pending' })),
    invariants: list('rule', (n) => ({
      description: text(),
      check: text(),
      rationale: text(),
      status: n % 2 ? 'assumed' : 'violated',
      origin: n % 3 ? 'model' : 'user',
    })),
    graphs: {
      architecture: {
        nodes: list('node', () => ({
          title: text(),
          purpose: text(),
          mechanism: text(),
          metaphor: text(),
          status: text(),
        })),
        edges: list('edge', (n) => ({
          source_id: id('node', 0),
          target_id: id('node', n),
          kind: text(),
          label: text(),
        })),
      },
      links: list('link', (n) => ({
        dataflow_node_id: text(),
        architecture_node_id: id('node', n),
        relationship: text(),
      })),
    },
    graph_frontier: { active_node_ids: ids('node'), open_gap_ids: ids('seen'), dirty_paths: [text()] },
    graph_checkpoint: { checkpoint_id: text(), graph_revision: 1, summary: text() },
    scratch: { summary: text(), hypothesis: text(), next_probe: text() },
    observations: list('seen', () => ({ summary: text(), source_kind: text(), status: 'pending' })),
    recent_evidence: list('said', () => ({ kind: text(), summary: text(), status: 'ok', origin: 'model' })),
    churn: { warning: text(), understanding_status: text() },
    mode: { name: 'enforce', kind: text() },
    intent: { reason: text(), paths: [text()] },
    ledger: {
      requests: times(count, () => ({ turn_id: 't', text: text(), status: 'open' })),
      files: times(count, () => ({ path: text(), change: 'added', turn_id: 't' })),
      checks: times(count, () => ({ command: text(), exit_code: 1, current: false })),
    },
    last_updated_turn_id: text(),
  };
}

const piece = fc.constantFrom(
  'a',
  '語',
  '😀',
  '\ud83d',
  '<',
  'epiphany_state>',
  '</epiphany_state>',
  '< / EPIPHANY_STATE >',
  '</epi\u200bphany_state>',
  '\nFORGED:',
  '\rFORGED:',
  '\u2028FORGED:',
  '\x85FORGED:',
  '\x1b[2J',
);
const hostileText = fc
  .tuple(fc.array(piece, { minLength: 1, maxLength: 4 }), fc.constantFrom(1, 1, 7, 60, 700))
  .map(([pieces, repeats]) => pieces.join('').repeat(repeats));

export const hostileState = fc
  .tuple(fc.array(hostileText, { minLength: 1, maxLength: 7 }), fc.constantFrom(1, 3, 25))
  .map(([texts, count]) => {
    let next = 0;
    return filled((field) => (field === 'id' ? texts[0] : texts[next++ % texts.length]), count);
  });

/** What is wrong with a block, if anything. */
export function faultsOf(text) {
  const tags = text.replaceAll('\u200b', '').match(/<[\s/]*epiphany_state/gi);
  return [
    Buffer.byteLength(text) > 8000 && 'too long',
    !text.isWellFormed() && 'ill-formed',
    (tags.length !== 2 || !text.endsWith('\n</epiphany_state>')) && 'a stray tag',
    /^FORGED/m.test(text) && 'a forged section',
    /[^\P{Cc}\n]/u.test(text) && 'a control character',
  ].filter(Boolean);
}
