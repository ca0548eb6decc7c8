const text = { type: 'string' };
const texts = { type: 'array', items: text };
const oneOf = (...values: string[]) => ({ type: 'string', enum: values });
const object = (properties: object, description?: string) => ({
  type: 'object',
  ...(description && { description }),
  properties,
});
const list = (properties: object) => ({ type: 'array', items: object(properties) });

function describePatch(): Record<string, unknown> {
  const line = { type: 'integer' };
  const refs = list({ path: text, start_line: line, end_line: line, symbol: text });
  const graph = object({
    nodes: list({ id: text, title: text, purpose: text, mechanism: text, code_refs: refs }),
    edges: list({ source_id: text, target_id: text, kind: text, label: text }),
  });
  return object(
    {
      objective: text,
      active_subgoal_id: text,
      subgoals: list({ id: text, title: text, status: oneOf('pending', 'active', 'blocked', 'done', 'dropped') }),
      invariants: list({
        id: text,
        description: text,
        status: oneOf('assumed', 'verified', 'violated'),
        check: { ...text, description: 'Shell command that tests it' },
        code_refs: refs,
      }),
      graphs: object({
        architecture: graph,
        dataflow: graph,
        links: list({ dataflow_node_id: text, architecture_node_id: text }),
      }),
      graph_frontier: object(
        { active_node_ids: texts, active_edge_ids: texts, open_question_ids: texts, open_gap_ids: texts },
        'What you are working on. Questions and gaps are observation ids',
      ),
      scratch: object({ summary: text, hypothesis: text, next_probe: text, notes: texts }),
      observations: list({
        id: text,
        summary: text,
        source_kind: text,
        status: oneOf('pending', 'discarded'),
        code_refs: refs,
        evidence_ids: texts,
      }),
      intent: object({ reason: text, paths: texts }, 'Why you will edit these files or folders in this turn'),
      remove: { ...texts, description: 'Ids to delete' },
      reanchor: { ...texts, description: 'Ids of stale records that you re-read and still hold' },
    },
    'Only what changes. Records upsert by id, and a new one needs its status; other lists are replaced; null clears.',
  );
}

/**
 * The patch as a model's tool describes it. It is sent with every request, so it lists only the usual fields, in the
 * plain keywords that local servers accept. `applyPatch` takes every field, and validates in full.
 */
export const patchJsonSchema = describePatch();
