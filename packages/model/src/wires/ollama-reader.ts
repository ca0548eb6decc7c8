import type { ChatResponse, ToolCall } from 'ollama';
import type { Answer, Ending } from './answer.js';
import type { Reader } from './wire.js';

type Line = Partial<ChatResponse> & { error?: unknown };

const ENDINGS: Record<string, Ending> = { stop: 'done', length: 'truncated' };

export function ollamaReader(answer: Answer): Reader {
  const calls: (ToolCall & { id?: string })[] = [];

  function endThought() {
    if (answer.thought) answer.endThought({ thinking: answer.thought });
  }

  return {
    read(line: Line) {
      if (line.error) return answer.fail(line);
      answer.think(line.message?.thinking);
      if (line.message?.content) endThought();
      answer.text(line.message?.content);
      calls.push(...(line.message?.tool_calls ?? []));
      if (!line.done) return;
      endThought();
      answer.endText();
      for (const { id, function: called } of calls) answer.call({ id, name: called.name, input: called.arguments });
      answer.finish({ input: line.prompt_eval_count, output: line.eval_count }, line.done_reason || 'stop', ENDINGS);
    },
  };
}
