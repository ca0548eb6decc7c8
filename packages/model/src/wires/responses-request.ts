import type { Entry, Output, Said, Target } from '../history.js';
import { schemaFor } from '../plain-schema.js';
import type { ModelRequest, Part, ToolSpec } from '../port.js';
import { bodyWriter, partsOf, splitSystem, textOf } from './body.js';

const write = bodyWriter('input', encodeEntry);

export function responsesBody(request: ModelRequest, history: Entry[], target: Target): Buffer {
  const { model, instructions, tools, effort, outputSchema } = request;
  const { options } = target;
  const summary = request.summary === 'none' ? undefined : request.summary;
  const { system, rest } = target.strictTemplate
    ? splitSystem(instructions, history)
    : { system: [instructions], rest: history };
  const fields = {
    model,
    instructions: system.join('\n\n') || undefined,
    stream: true,
    // With nothing stored on the server, reasoning survives only by coming back encrypted.
    store: false,
    include: options?.has('include') ? ['reasoning.encrypted_content'] : undefined,
    reasoning: options?.has('reasoning') && (effort || summary) ? { effort, summary } : undefined,
    prompt_cache_key: options?.has('promptCacheKey') ? request.cacheKey : undefined,
    max_output_tokens: request.maxOutputTokens,
    ...(outputSchema != null && {
      text: { format: { type: 'json_schema', name: 'answer', strict: true, schema: outputSchema } },
    }),
    ...(tools.length > 0 && {
      tools: tools.map((tool) => encodeTool(tool, target)),
      tool_choice: options?.has('noCalls') ? 'none' : 'auto',
      parallel_tool_calls: true,
    }),
  };
  return write(fields, rest);
}

function encodeTool({ name, description, parameters, freeform }: ToolSpec, target: Target): object {
  if (freeform && target.takesFreeform) {
    return {
      type: 'custom',
      name,
      description,
      format: { type: 'grammar', syntax: 'lark', definition: freeform.grammar },
    };
  }
  return { type: 'function', name, description, strict: false, parameters: schemaFor(parameters, target) };
}

function encodeEntry(entry: Entry): unknown[] {
  if (entry.role === 'assistant') return entry.items.map(encodeSaid);
  if (entry.role === 'tool') return entry.items.map(encodeOutput);
  return [{ type: 'message', role: entry.role, content: partsOf(entry.items).map(encodePart) }];
}

const encodePart = (part: Part) =>
  part.type === 'text'
    ? { type: 'input_text', text: part.text }
    : { type: 'input_image', image_url: part.url, detail: 'auto' };

function encodeSaid(item: Said): unknown {
  if (item.type === 'reasoning') return JSON.parse(item.sealed.data);
  if (item.type === 'message') {
    const content = [{ type: 'output_text', text: textOf(item.content) }];
    return { type: 'message', role: 'assistant', content, phase: item.phase };
  }
  const { callId, name, input } = item;
  return item.freeform
    ? { type: 'custom_tool_call', call_id: callId, name, input }
    : { type: 'function_call', call_id: callId, name, arguments: input };
}

function encodeOutput({ callId, output, images = [], freeform }: Output): unknown {
  const parts: Part[] = [{ type: 'text', text: output }, ...images.map((url): Part => ({ type: 'image', url }))];
  return {
    type: freeform ? 'custom_tool_call_output' : 'function_call_output',
    call_id: callId,
    output: images.length > 0 ? parts.map(encodePart) : output,
  };
}
