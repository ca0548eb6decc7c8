import type { Entry, Output, Said } from '../history.js';
import { plainSchema } from '../plain-schema.js';
import type { ModelRequest, Part } from '../port.js';
import { bodyWriter, partsOf, splitOpening, textOf } from './body.js';

const CACHED = { type: 'ephemeral' };
const MIN_THINKING_BUDGET = 1024;
/** The share of the output that a model without adaptive thinking may think for. */
const THINKING_SHARE: Record<string, number> = { minimal: 0.05, low: 0.125, medium: 0.25, high: 0.5 };

export const messagesHeaders = (apiKey: string | undefined): Record<string, string> => ({
  'anthropic-version': '2023-06-01',
  ...(apiKey && { 'x-api-key': apiKey }),
});

/** 4.5 for `claude-haiku-4-5-20251001`, and 0 for a model that is not Claude. */
function claudeVersion(model: string): number {
  const [, major = 0, minor = 0] = /claude-(?:[a-z]+-)?(\d+)(?:[-.](\d)(?!\d))?/.exec(model) ?? [];
  return Number(`${major}.${minor}`);
}

const write = bodyWriter('messages', encodeEntry);

export function messagesBody(request: ModelRequest, history: Entry[]): Buffer {
  const { model, tools, outputSchema } = request;
  const { opening, rest } = splitOpening(history);
  const system = [request.instructions, opening].filter(Boolean);
  const maxTokens = request.maxOutputTokens ?? (claudeVersion(model) >= 4 ? 32_000 : 8192);
  const { thinking, effort } = thinkingOptions(request, maxTokens);
  const format = outputSchema == null ? undefined : { type: 'json_schema', schema: outputSchema };
  const fields = {
    model,
    stream: true,
    max_tokens: maxTokens,
    thinking,
    output_config: effort || format ? { effort, format } : undefined,
    // At the top, the mark caches up to the last block, and no message has to change as the history grows.
    cache_control: CACHED,
    // These marks outlive a compaction, and other threads share them.
    ...(system.length > 0 && { system: system.map((text) => ({ type: 'text', text, cache_control: CACHED })) }),
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, parameters }) => ({
        name,
        description,
        input_schema: plainSchema(parameters),
      })),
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
