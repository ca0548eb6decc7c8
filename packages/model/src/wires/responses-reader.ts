import type { Response as SdkResponse } from 'openai/resources/responses/responses';
import type { MessageItem } from '../port.js';
import type { Answer, Counts, Ending } from './answer.js';
import type { Reader } from './wire.js';

interface Item {
  type?: string;
  status?: string;
  phase?: MessageItem['phase'];
  content?: { text?: string; refusal?: string }[] | null;
  summary?: { text?: string }[];
  encrypted_content?: string | null;
  call_id?: string;
  name?: string;
  arguments?: unknown;
  input?: unknown;
}

interface Response {
  status?: string;
  output?: Item[];
  error?: unknown;
  incomplete_details?: { reason?: string } | null;
  usage?: {
    input_tokens?: number;
    input_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number };
    output_tokens?: number;
    output_tokens_details?: { reasoning_tokens?: number };
  } | null;
}

interface Event {
  type?: string;
  delta?: string;
  item?: Item;
  response?: Response;
  error?: unknown;
}

type Reason = NonNullable<NonNullable<SdkResponse['incomplete_details']>['reason']>;

/** By the reason of an incomplete response, and else by its status. */
const ENDINGS: Record<string, Ending> = {
  ...({ max_output_tokens: 'truncated', content_filter: 'declined' } satisfies Record<Reason, Ending>),
  // These are only in releases of the SDK that need Node 22.
  reasoning_deadline_exceeded: 'truncated',
  max_messages: 'paused',
  steered: 'paused',
  completed: 'done',
  incomplete: 'truncated',
};

export function responsesReader(answer: Answer): Reader {
  function take(item: Item) {
    if (item.type === 'message') {
      answer.endText(item.content?.map((part) => part.text ?? part.refusal).join('') || undefined, item.phase);
    } else if (item.type === 'reasoning') {
      takeReasoning(item);
    } else if (item.status === 'incomplete') {
      // Half a call must not be run.
    } else if (item.type === 'function_call') {
      answer.call({ id: item.call_id, name: item.name, input: item.arguments });
    } else if (item.type === 'custom_tool_call') {
      answer.call({ id: item.call_id, name: item.name, input: item.input, freeform: true });
    }
  }

  // OpenAI's models give a summary and an encrypted text; open models give the text itself.
  function takeReasoning({ summary = [], content, encrypted_content }: Item) {
    const shown = (summary.length > 0 ? summary : (content ?? [])).flatMap((part) => part.text || []);
    const sealed = { type: 'reasoning', summary, content: content?.length ? content : undefined, encrypted_content };
    answer.endThought(encrypted_content || sealed.content ? sealed : undefined, shown.length > 0 ? shown : undefined);
  }

  function finish(response: Response, incomplete: boolean) {
    if (answer.isEmpty) response.output?.forEach(take);
    const reason = response.incomplete_details?.reason ?? (incomplete ? 'incomplete' : response.status);
    answer.finish(countsOf(response), reason ?? 'completed', ENDINGS);
  }

  return {
    read(event: Event) {
      switch (event.type) {
        case 'response.output_text.delta':
        case 'response.refusal.delta':
          return answer.text(event.delta);
        case 'response.reasoning_summary_text.delta':
        case 'response.reasoning_text.delta':
          return answer.think(event.delta);
        case 'response.reasoning_summary_part.added':
          return answer.think(answer.thought && '\n\n');
        case 'response.output_item.done':
          return take(event.item ?? {});
        case 'response.completed':
        case 'response.incomplete':
          return finish(event.response ?? {}, event.type === 'response.incomplete');
        case 'response.failed':
          return answer.fail(event.response?.error);
        default:
          if (event.type === 'error' || event.error) answer.fail(event);
      }
    },
  };
}

const countsOf = ({ usage }: Response): Counts => ({
  input: usage?.input_tokens,
  cached: usage?.input_tokens_details?.cached_tokens,
  cacheWrite: usage?.input_tokens_details?.cache_write_tokens,
  output: usage?.output_tokens,
  reasoning: usage?.output_tokens_details?.reasoning_tokens,
});
