import { type Answer, type Frames, framesOf } from './step.js';

const line = (fields: object) => `${JSON.stringify(fields)}\n`;
const part = (message: object) => line({ message: { role: 'assistant', content: '', ...message }, done: false });

export function ollamaFrames({ reasoning, deltas, calls, usage, failed, truncated, stopReason }: Answer): Frames {
  const counts = { prompt_eval_count: usage.input, eval_count: usage.output };
  return framesOf(
    [
      ...(reasoning === undefined ? [] : [part({ thinking: reasoning })]),
      ...deltas.map((content) => part({ content })),
    ],
    [],
    calls.map(({ id, name, args }) => [part({ tool_calls: [{ id, function: { name, arguments: args } }] })]),
    [
      line(
        failed
          ? { error: failed.message }
          : { done: true, done_reason: stopReason ?? (truncated ? 'length' : 'stop'), ...counts },
      ),
    ],
  );
}
