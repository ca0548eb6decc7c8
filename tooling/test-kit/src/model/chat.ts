import { framesOf, halves, type Answer, type Frames } from './step.js';

const frame = (chunk: object) => `data: ${JSON.stringify(chunk)}\n\n`;
const choice = (delta: object, reason: string | null = null) =>
  frame({ choices: [{ index: 0, delta, finish_reason: reason }] });

export function chatFrames({ reasoning, deltas, calls, usage, failed, truncated, stopReason }: Answer): Frames {
  const counts = {
    prompt_tokens: usage.input,
    prompt_tokens_details: { cached_tokens: usage.cached },
    completion_tokens: usage.output,
    completion_tokens_details: { reasoning_tokens: usage.reasoning },
  };
  const reason = truncated ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop';
  return framesOf(
    [
      choice({ role: 'assistant', content: null }),
      ...(reasoning === undefined ? [] : [choice({ reasoning_content: reasoning })]),
      ...deltas.map((content) => choice({ content })),
    ],
    [],
    calls.map(({ id, name, json }, index) => [
      choice({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
      ...halves(json).map((piece) => choice({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
    failed
      ? [frame({ error: failed })]
      : [choice({}, stopReason ?? reason), frame({ choices: [], usage: counts }), 'data: [DONE]\n\n'],
  );
}
