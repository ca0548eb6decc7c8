// Servers agree on neither status nor code for these, so they are known by what they say.

const OVERFLOW = [
  /context[_ ]length[_ ]exceeded|exceeds? the context window/, // OpenAI
  /maximum (?:context|model|input) length|context length is only/, // OpenAI's Chat Completions, vLLM, OpenRouter
  /prompt is too long|exceed context limit|request_too_large/, // Anthropic
  /exceed_context_size_error|exceeds the available context size|context size has been exceeded/, // llama.cpp
  /exceeds (?:the )?(?:model's )?(?:max(?:imum)? )?context length|prompt too long/, // Ollama
  /greater than the context length|when context (?:the )?overflows|reached context length/, // LM Studio
  /input is too long|exceeds the maximum number of tokens|reduce the length of the (?:input )?(?:messages|prompt)/,
];

/** Each captures the window in tokens. */
const WINDOW = [
  /maximum (?:context|model) length (?:is|of) \(?(\d+)/,
  /tokens > (\d+) maximum|\+ \d+ > (\d+)/,
  /n_ctx: (\d+)|available context size \((\d+)/,
  /context length (?:is only|of only|of) (\d+)/,
];

const QUOTA =
  /insufficient_quota|billing_(?:error|hard_limit)|credit balance is too low|usage_limit_reached|api usage limits/;
const RATE_LIMIT = /rate[_ ]limit|too many requests|tokens per min/;
const AUTH = /invalid_api_key|authentication_error|permission_error/;
const INVALID = /invalid_request_error|invalid_prompt|content_filter|not_found_error|model_not_found/;

/** A part of a request that can be left out or put another way. */
export type Objection = 'reasoning' | 'images' | 'template';

const OBJECTIONS: [Objection, RegExp][] = [
  ['reasoning', /encrypted[_ ]content|invalid `?signature|thinking`? block|reasoning_content|property '?reasoning\b/],
  ['template', /jinja exception|roles must alternate|system message must be|single tool-calls|length (?:of )?9\b/],
  ['template', /(?:unexpected|unknown|unsupported|invalid) (?:message )?role/],
  ['images', /\bimages?\b|image_url|input_image|multimodal|output of tool call should be 'input text'/],
];

export interface Meaning {
  kind?: 'overflow' | 'quota' | 'rateLimit' | 'auth' | 'badRequest';
  contextWindow?: number;
  objection?: Objection;
  /** The wait that the message asks for. */
  waitMs?: number;
}

/** What an error means, from all its text: codes, types and message. */
export function meaningOf(error: string): Meaning {
  const text = error.toLowerCase();
  if (QUOTA.test(text)) return { kind: 'quota' };
  if (RATE_LIMIT.test(text)) return { kind: 'rateLimit', waitMs: waitIn(text) };
  if (OVERFLOW.some((wording) => wording.test(text))) return { kind: 'overflow', contextWindow: windowIn(text) };
  if (AUTH.test(text)) return { kind: 'auth' };
  const objection = OBJECTIONS.find(([, wording]) => wording.test(text))?.[0];
  return { kind: INVALID.test(text) ? 'badRequest' : undefined, objection };
}

function windowIn(text: string): number | undefined {
  const tokens = WINDOW.flatMap((wording) => wording.exec(text)?.slice(1) ?? []).find(Boolean);
  return Number(tokens) || undefined;
}

function waitIn(text: string): number | undefined {
  const [found, minutes = 0, amount, unit] =
    /(?:try again in|retry after) (?:(\d+)m(?=\d))?([\d.]+) ?(ms|s)/.exec(text) ?? [];
  return found ? Number(minutes) * 60_000 + Number(amount) * (unit === 'ms' ? 1 : 1000) : undefined;
}
