import { framesOf, halves, typedFrame, type Answer, type Frames, type RecordedRequest } from './step.js';

export function responsesFrames(answer: Answer, request: RecordedRequest): Frames {
  const { reasoning, deltas, usage, failed, truncated } = answer;
  const reason = answer.stopReason ?? (truncated ? 'max_output_tokens' : undefined);
  const added = (item: object) => typedFrame('response.output_item.added', { item });
  const done = (item: object) => typedFrame('response.output_item.done', { item: { ...item, status: 'completed' } });

  const thought = (text: string) => [
    added({ type: 'reasoning', summary: [] }),
    typedFrame('response.reasoning_summary_text.delta', { delta: text }),
    done({ type: 'reasoning', summary: [{ type: 'summary_text', text }], encrypted_content: `sealed:${text}` }),
  ];

  const calls = answer.calls.map(({ name, args, json, id }) => {
    const custom = request.raw.includes(`{"type":"custom","name":"${name}"`);
    const input = custom && typeof args === 'object' && 'input' in args ? String(args.input) : json;
    const item = { type: custom ? 'custom_tool_call' : 'function_call', call_id: id, name };
    const type = custom ? 'response.custom_tool_call_input.delta' : 'response.function_call_arguments.delta';
    const pieces = halves(input).map((delta) => typedFrame(type, { delta }));
    return [added(item), ...pieces, done({ ...item, [custom ? 'input' : 'arguments']: input })];
  });

  const message = { type: 'message', role: 'assistant' };
  const response = {
    id: 'scripted',
    incomplete_details: reason ? { reason } : null,
    usage: {
      input_tokens: usage.input,
      input_tokens_details: { cached_tokens: usage.cached },
      output_tokens: usage.output,
      output_tokens_details: { reasoning_tokens: usage.reasoning },
      total_tokens: usage.input + usage.output,
    },
  };
  return framesOf(
    [
      typedFrame('response.created', { response: {} }),
      ...(reasoning === undefined ? [] : thought(reasoning)),
      ...(deltas.length > 0 ? [added({ ...message, content: [] })] : []),
      ...deltas.map((delta) => typedFrame('response.output_text.delta', { delta })),
    ],
    deltas.length > 0 ? [done({ ...message, content: [{ type: 'output_text', text: deltas.join('') }] })] : [],
    calls,
    failed
      ? [typedFrame('response.failed', { response: { error: failed } })]
      : [typedFrame(reason ? 'response.incomplete' : 'response.completed', { response })],
  );
}
