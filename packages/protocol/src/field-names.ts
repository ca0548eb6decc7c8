const fieldNames = new Map([
  ['active_subgoal_id', 'subgoals'],
  ['invariants', 'rules'],
  ['graphs', 'map'],
  ['graph_frontier', 'frontier'],
  ['graph_checkpoint', 'checkpoint'],
  ['recent_evidence', 'evidence'],
  ['churn', 'warnings'],
  ['scratch', 'working notes'],
]);

/** The state's keys, in the words that people are shown. */
export const describeFields = (fields: string[]): string =>
  [...new Set(fields.map((field) => fieldNames.get(field) ?? field))].join(', ');
