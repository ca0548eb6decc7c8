import { framesOf, halves, typedFrame, type Answer, type Frames } from './step.js';

export function messagesFrames({ reasoning, deltas, calls, usage, failed, truncated, stopReason }: Answer): Frames {
  let blocks = 0;
  function block(start: object, pieces: object[]): string[] {
    const index = blocks++;
    return [
      typedFrame('content_block_start', { index, content_block: start }),
      ...pieces.map((delta) => typedFrame('content_block_delta', { index, delta })),
      typedFrame('content_block_stop', { index }),
    ];
  }

  const thought =
    reasoning === undefined
      ? []
      : block({ type: 'thinking', thinking: '', signature: '' }, [
          { type: 'thinking_delta', thinking: reasoning },
          { type: 'signature_delta', signature: `sealed:${reasoning}` },
        ]);
  const textPieces = deltas.map((text) => ({ type: 'text_delta', text }));
  const text = deltas.length > 0 ? block({ type: 'text', text: '' }, textPieces) : [];
  const uses = calls.map(({ id, name, json }) => {
    const pieces = halves(json).map((piece) => ({ type: 'input_json_delta', partial_json: piece }));
    return block({ type: 'tool_use', id, name, input: {} }, pieces);
  });

  const before = { input_tokens: usage.input - usage.cached, cache_read_input_tokens: usage.cached, output_tokens: 1 };
  const after = {
    input_tokens: null,
    output_tokens: usage.output,
    output_tokens_details: { thinking_tokens: usage.reasoning },
  };
  const reason = truncated ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
  return framesOf(
    [typedFrame('message_start', { message: { usage: before } }), typedFrame('ping'), ...thought, ...text.slice(0, -1)],
    text.slice(-1),
    uses,
    failed
      ? [typedFrame('error', { error: { type: failed.code, message: failed.message } })]
      : [
          typedFrame('message_delta', { delta: { stop_reason: stopReason ?? reason }, usage: after }),
          typedFrame('message_stop'),
        ],
  );
}
