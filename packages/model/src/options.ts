import type { Provider } from './port.js';
import { isClaude, isVendor } from './vendors.js';

/**
 * The parts of a request that not every server takes, each with how a server refuses it. A model's name only suggests
 * which to try: one that is refused is left out from then on.
 */
const REFUSALS = {
  /** Reasoning that comes back encrypted. */
  include: /param: include\b|encrypted content is not supported|(?:parameter|argument|field)\b.{0,20}\binclude\b/,
  reasoning:
    /(?:unsupported|unknown|unrecognized) (?:parameter|request argument).{0,20}\breasoning(?![_.](?:content|details))|does not support (?:thinking|parameter reasoning)|reasoning_effort.? is (?:not |un)supported/,
  /** Tools with a grammar. */
  freeform: /['"]custom['"]|custom tool/,
  /** Tool schemas with all their keywords. */
  wholeSchemas: /invalid schema for function|invalid_function_parameters|input_schema/,
  /** Asking for as much output as the model can write. */
  outputLimit: /max_tokens/,
  /** Turning calls off. */
  noCalls: /tool_choice/,
  /** Asking for the count of tokens at the stream's end. */
  streamUsage: /stream_options/,
  promptCacheKey: /prompt_cache_key/,
  /** `max_completion_tokens`, in place of `max_tokens`. */
  completionTokens: /(?:unsupported|unknown|unrecognized) (?:parameter|request argument).{0,15}max_completion_tokens/,
  cacheControl: /cache_control/,
  /** Thinking that no longer fits its prompt is dropped by the server, and not refused. */
  blockBinding: /block_binding\S* extra inputs|unexpected value.*anthropic-beta|invalid beta flag/,
  /** `reasoning_content` on every message of the assistant's. */
  emptyReasoning: /reasoning_content.{0,20}(?:unsupported|not permitted|not allowed)/,
  /** A placeholder for the signature of a call that Gemini did not write. */
  placeholderSignature: /extra_content/,
};

export type Option = keyof typeof REFUSALS;

/** 4.5 for `claude-haiku-4-5-20251001`, and 0 for a model that is not Claude. */
export function claudeVersion(model: string): number {
  const [, major = 0, minor = 0] = /claude-(?:[a-z]+-)?(\d+)(?:[-.](\d)(?!\d))?/.exec(model) ?? [];
  return Number(`${major}.${minor}`);
}

/** The options to try first. */
export function optionsFor(provider: Provider, model: string): Set<Option> {
  const { wireApi } = provider;
  // A deployment's name says nothing of its model, so Azure is offered all that the newest take.
  const azure = isVendor(provider, 'azure');
  const openAi = azure || /^(?:gpt-\d|o\d)/.test(model);
  const reasons = azure || wireApi !== 'responses' || !/^(?:gpt-[34]|chatgpt-)/.test(model);
  const tried: Record<Option, boolean> = {
    include: wireApi === 'responses' && reasons,
    reasoning: wireApi !== 'messages' && reasons,
    // Tools with a grammar came with GPT-5.
    freeform: wireApi === 'responses' && (azure || /^gpt-(?:[5-9]|[1-9]\d\b(?!-turbo))(?!.*-chat)/.test(model)),
    wholeSchemas:
      openAi ||
      isClaude(model) ||
      /^~?openai\/gpt-(?!oss)/.test(model) ||
      (['openai', 'anthropic', 'deepseek'] as const).some((vendor) => isVendor(provider, vendor)),
    outputLimit: wireApi === 'messages' || wireApi === 'chat',
    // Ollama has no such field, and a change of it voids Claude's cache of all messages.
    noCalls: wireApi !== 'ollama' && !isClaude(model),
    streamUsage: wireApi === 'chat',
    promptCacheKey: wireApi === 'responses' || (wireApi === 'chat' && openAi),
    completionTokens: wireApi === 'chat' && openAi,
    cacheControl:
      wireApi === 'messages' ||
      (wireApi === 'chat' && isClaude(model) && (isVendor(provider, 'openrouter') || model.includes('anthropic/'))),
    blockBinding: wireApi === 'messages' && claudeVersion(model) >= 5.1,
    emptyReasoning: wireApi === 'chat' && (isVendor(provider, 'deepseek') || model.startsWith('deepseek-')),
    placeholderSignature: wireApi === 'chat' && (isVendor(provider, 'gemini') || /^(?:models\/)?gemini-/.test(model)),
  };
  // `Object.keys` forgets the type of the keys.
  return new Set((Object.keys(tried) as Option[]).filter((option) => tried[option]));
}

/** The option that an error's words refuse, if they refuse one of these. */
export const refusedOption = (options: ReadonlySet<Option>, words: string): Option | undefined =>
  [...options].find((option) => REFUSALS[option].test(words));
