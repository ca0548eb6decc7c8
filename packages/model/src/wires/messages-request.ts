import type { AnthropicBeta } from '@anthropic-ai/sdk/resources/beta';
import type { Entry, Output, Said, Target } from '../history.js';
import { claudeVersion } from '../options.js';
import { schemaFor } from '../plain-schema.js';
import type { ModelRequest, Part, Provider } from '../port.js';
import { outputRoom } from '../size.js';
import { bodyWriter, partsOf, splitSystem, textOf } from './body.js';
import { outputSchemaOf } from './output-schema.js';

const CACHED = { type: 'ephemeral' };
/** Thinking is bound to the prompt and tools that it followed. If they change, the server drops only what no longer fits. */
const DROP_UNBOUND = { prefix_mismatch_behavior: 'drop_block' };
const BINDING_BETA: AnthropicBeta = 'thinking-binding-controls-2026-08-01';
const MIN_THINKING_BUDGET = 1024;
/** The share of the output that a model without adaptive thinking may think for. */
const THINKING_SHARE: Record<string, number> = { minimal: 0.05, low: 0.125, medium: 0.25, high: 0.5 };

export const messagesHeaders = ({ apiKey }: Provider): Record<string, string> => ({
  'anthropic-version': '2023-06-01',
  ...(apiKey && { 'x-api-key': apiKey.trim() }),
});

/** The betas that a request needs, joined with the user's own. */
export function messagesBetas({ headers = {} }: Provider, { options }: Target): Record<string, string> {
  if (!options?.has('blockBinding')) return {};
  const own = Object.entries(headers).find(([name]) => name.toLowerCase() === 'anthropic-beta')?.[1];
  return { 'anthropic-beta': [own, BINDING_BETA].filter(Boolean).join(',') };
}

const write = bodyWriter('messages', encodeEntry);

export function messagesBody(request: ModelRequest, history: Entry[], target: Target): Buffer {
  const { model, tools } = request;
  const { system, rest } = splitSystem(request.instructions, history);
  const { options } = target;
  const cached = options?.has('cacheControl') ? CACHED : undefined;
  const asked = options?.has('outputLimit') ? outputRoom(request) : request.maxOutputTokens;
  const maxTokens = asked ?? (claudeVersion(model) >= 4 ? 32_000 : 8192);
  const { thinking, effort } = thinkingOptions(request, maxTokens);
  const schema = outputSchemaOf(request);
  const format = schema == null ? undefined : { type: 'json_schema', schema };
  const fields = {
    model,
    stream: true,
    max_tokens: maxTokens,
    thinking: options?.has('blockBinding') ? { type: 'adaptive', ...thinking, block_binding: DROP_UNBOUND } : thinking,
    output_config: effort || format ? { effort, format } : undefined,
    // At the top, the mark caches up to the last block, and no message has to change as the history grows.
    cache_control: cached,
    // These marks outlive a compaction, and other threads share them.
    ...(system.length > 0 && { system: system.map((text) => ({ type: 'text', text, cache_control: cached })) }),
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, parameters }) => ({
        name,
        description,
        input_schema: schemaFor(parameters, target),
      })),
      tool_choice: options?.has('noCalls') ? { type: 'none' } : undefined,
    }),
  };
  return write(fields, rest);
}

function thinkingOptions({ model, effort, summary }: ModelRequest, maxTokens: number) {
  if (claudeVersion(model) >= 4.6) {
    // The newest models cannot stop thinking, so no effort becomes the least.
    if (effort === 'none') return { effort: 'low' };
    const thinking = { type: 'adaptive', display: summary === 'none' ? 'omitted' : 'summarized' };
    return { thinking, effort: effort === 'minimal' ? 'low' : effort };
  }
  if (!effort || effort === 'none' || maxTokens <= MIN_THINKING_BUDGET) return {};
  const budget = Math.max(MIN_THINKING_BUDGET, Math.floor(maxTokens * (THINKING_SHARE[effort] ?? 0.75)));
  return { thinking: { type: 'enabled', budget_tokens: budget } };
}

function encodeEntry(entry: Entry): unknown[] {
  if (entry.role === 'assistant') return [{ role: 'assistant', content: entry.items.map(encodeSaid) }];
  const content = entry.role === 'tool' ? entry.items.map(encodeOutput) : partsOf(entry.items).map(encodePart);
  return [{ role: 'user', content }];
}

const encodePart = (part: Part) => (part.type === 'text' ? part : encodeImage(part.url));

function encodeImage(url: string): object {
  const [header, mediaType] = /^data:([^;,]+)[^,]*;base64,/i.exec(url) ?? [];
  const source = header
    ? { type: 'base64', media_type: mediaType, data: url.slice(header.length) }
    : { type: 'url', url };
  return { type: 'image', source };
}

function encodeSaid(item: Said): unknown {
  if (item.type === 'reasoning') return JSON.parse(item.sealed.data);
  if (item.type === 'message') return { type: 'text', text: textOf(item.content) };
  return { type: 'tool_use', id: item.callId, name: item.name, input: JSON.parse(item.input) };
}

function encodeOutput({ callId, output, images = [] }: Output): object {
  // A blank text block is refused.
  const text = output.trim() ? output : '(no output)';
  const content = images.length > 0 ? [{ type: 'text', text }, ...images.map(encodeImage)] : text;
  return { type: 'tool_result', tool_use_id: callId, content };
}
