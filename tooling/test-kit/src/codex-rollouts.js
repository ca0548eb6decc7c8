// Builders of Codex's rollouts. A line is `[type, payload]`, and a turn is a list of lines.

export const uuid = (n) => `01900000-0000-7000-8000-${String(n).padStart(12, '0')}`;
export const STARTED = '2025-03-04T05:06:07.000Z';

export const event = (type, fields = {}) => ['event_msg', { type, ...fields }];
export const item = (type, fields = {}) => event('item_completed', { item: { type, ...fields } });
export const response = (type, fields = {}) => ['response_item', { type, ...fields }];
export const message = (role, ...parts) =>
  response('message', { role, content: parts.map((part) => (typeof part === 'string' ? { text: part } : part)) });

export const toolCall = (call_id, name, args) =>
  typeof args === 'string'
    ? response('custom_tool_call', { call_id, name, input: args })
    : response('function_call', { call_id, name, arguments: JSON.stringify(args) });
export const toolOutput = (call_id, output) => response('function_call_output', { call_id, output });

export const compacted = (summary, ...kept) => [
  'compacted',
  { message: summary, replacement_history: [...kept, summary].map((text) => message('user', text)[1]) },
];

/** How each era writes the two sides of a conversation. */
export const eras = {
  older: {
    asks: (text, ...more) => [message('user', text, ...more), event('user_message', { message: text })],
    says: (text) => [event('agent_message', { message: text }), message('assistant', text)],
  },
  newer: {
    asks: (text, ...more) => [
      message('user', text, ...more),
      item('UserMessage', { id: `q-${text}`, content: [{ text }] }),
    ],
    says: (text) => [item('AgentMessage', { id: `a-${text}`, content: [{ text }] }), message('assistant', text)],
  },
};

export const turn = (id, ...lines) => [event('task_started', { turn_id: id }), ...lines, event('task_complete')];

/** A turn whose id is its request, and whose answer is the request in capitals. */
export const exchange = ({ asks, says }, text) => turn(text, ...asks(text), ...says(text.toUpperCase()));

/** One file of a Codex home, as `{ [path]: text }`. Each line is a second later than the one before. */
export function rollout(id, lines, { cwd = '/project', segment, folder = 'sessions/2025/03/04', ...meta } = {}) {
  const first = meta.history_base?.end_ordinal_exclusive ?? 0;
  const all = [['session_meta', { id, timestamp: STARTED, cwd, source: 'cli', ...meta }], ...lines];
  const text = all.map(([type, payload], index) => {
    const timestamp = new Date(Date.parse(STARTED) + (first + index) * 1000).toISOString();
    return `${JSON.stringify({ timestamp, ordinal: first + index, type, payload })}\n`;
  });
  return { [`${folder}/rollout-2025-03-04T05-06-07-${id}${segment ? `_${segment}` : ''}.jsonl`]: text.join('') };
}

/** A `history_base` that takes these lines of a file, which itself starts at `first`. */
export const base = (thread_id, lines, first = 0) => ({ thread_id, end_ordinal_exclusive: first + 1 + lines.length });

/** The archived files of thread 1, which was reverted twice. `one` and `two` are the turns that stand. */
export function twiceReverted() {
  const [id, segment, laterSegment] = [1, 3, 4].map(uuid);
  const [one, undone, two, alsoUndone] = ['one', 'undone', 'two', 'also'].map((text) => exchange(eras.newer, text));
  const folder = 'archived_sessions';
  const reverted = {
    ...rollout(id, [...one, ...undone], { folder }),
    ...rollout(id, [...two, ...alsoUndone], { folder, segment, history_base: base(id, one) }),
    ...rollout(id, [], { folder, segment: laterSegment, history_base: base(segment, two, 1 + one.length) }),
  };
  return { reverted, one, two, laterSegment };
}

/** The texts that clients see of imported turns, turn by turn. */
export const transcriptOf = (turns) =>
  turns.map(({ items }) => items.map((shown) => shown.text ?? shown.content?.[0].text ?? shown.type));
