import type { Entry, Output, Said, Target } from '../history.js';
import { type JsonObject, parseObject } from '../json.js';
import type { Option } from '../options.js';
import { schemaFor } from '../plain-schema.js';
import type { ModelRequest, Part } from '../port.js';
import { outputRoom } from '../size.js';
import { bodyWriter, functionTools, partsOf, saidIn, splitSystem, textOf } from './body.js';
import { outputSchemaOf } from './output-schema.js';

/** Google's documented stand-in. Gemini refuses a step whose first call has no signature. */
const NO_SIGNATURE = { google: { thought_signature: 'skip_thought_signature_validator' } };

/** What a server wants on a message of the assistant's that lacks it. */
interface Defaults {
  message?: object;
  firstCallExtra?: object;
}

const writerWith = (defaults: Defaults) => bodyWriter('messages', (entry) => encodeEntry(entry, defaults));
const writers = {
  plain: writerWith({}),
  emptyReasoning: writerWith({ message: { reasoning_content: '' } }),
  placeholderSignature: writerWith({ firstCallExtra: NO_SIGNATURE }),
};

export function chatBody(request: ModelRequest, history: Entry[], target: Target): Buffer {
  const { model, tools } = request;
  const sends = (option: Option) => target.options?.has(option);
  const { system, rest } = splitSystem(request.instructions, history);
  const schema = outputSchemaOf(request);
  const fields = {
    model,
    stream: true,
    stream_options: sends('streamUsage') ? { include_usage: true } : undefined,
    reasoning_effort: sends('reasoning') ? request.effort : undefined,
    prompt_cache_key: sends('promptCacheKey') ? request.cacheKey : undefined,
    cache_control: sends('cacheControl') ? { type: 'ephemeral' } : undefined,
    [sends('completionTokens') ? 'max_completion_tokens' : 'max_tokens']: sends('outputLimit')
      ? outputRoom(request)
      : request.maxOutputTokens,
    ...(schema != null && {
      response_format: { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } },
    }),
    ...(tools.length > 0 && {
      tools: functionTools(tools, (parameters) => schemaFor(parameters, target)),
      tool_choice: sends('noCalls') ? 'none' : undefined,
    }),
  };
  const write = writers[(['emptyReasoning', 'placeholderSignature'] as const).find(sends) ?? 'plain'];
  return write(fields, rest, system.length > 0 ? [{ role: 'system', content: system.join('\n\n') }] : []);
}

function encodeEntry(entry: Entry, defaults: Defaults): unknown[] {
  if (entry.role === 'assistant') return [assistantMessage(entry.items, defaults)];
  if (entry.role === 'tool') return entry.items.map(toolMessage);
  return [userMessage(partsOf(entry.items))];
}

function userMessage(parts: Part[]): object {
  // Servers without vision may take nothing but a string.
  if (parts.every((part) => part.type === 'text')) return { role: 'user', content: textOf(parts) };
  const content = parts.map((part) =>
    part.type === 'text' ? part : { type: 'image_url', image_url: { url: part.url } },
  );
  return { role: 'user', content };
}

function assistantMessage(items: Said[], { message, firstCallExtra }: Defaults): object {
  const sealed = items.map((item) => item.type === 'reasoning' && parseObject(item.sealed.data));
  const { call_extras: extras, ...reasoning }: JsonObject = Object.assign({}, ...sealed);
  const calls = items
    .filter((item) => item.type === 'tool_call')
    .map(({ callId, name, input }, index) => ({
      id: callId,
      type: 'function',
      function: { name, arguments: input },
      extra_content: (Array.isArray(extras) && extras[index]) || (index === 0 ? firstCallExtra : undefined),
    }));
  return {
    role: 'assistant',
    content: saidIn(items),
    ...message,
    ...reasoning,
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

const toolMessage = ({ callId, output }: Output) => ({ role: 'tool', tool_call_id: callId, content: output });
