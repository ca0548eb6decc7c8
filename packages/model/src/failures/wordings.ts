import type { ResponseError } from 'openai/resources/responses/responses';

// Servers agree on neither status nor code for these, so they are known by what they say.

const OVERFLOW = [
  /context[_ ]length[_ ]exceeded|exceeds? the context window/, // OpenAI
  /maximum (?:context|model|input) length|context length is only/, // OpenAI's Chat Completions, vLLM, OpenRouter
  /prompt is too long|exceed context limit|request_too_large/, // Anthropic
  /exceed_context_size_error|exceeds the available context size|context size has been exceeded/, // llama.cpp
  /exceeds (?:the )?(?:model's )?(?:max(?:imum)? )?context length|prompt too long/, // Ollama
  /greater than the context length|when context (?:the )?overflows|reached context length/, // LM Studio
  /input is too long|exceeds the maximum number of tokens|reduce the length of the (?:input )?(?:messages|prompt)/,
  /maximum prompt length|max_prompt_tokens|prompt token count|model_context_window_exceeded/, // xAI, Copilot, Z.ai
  /context window exceeds limit|exceeded model token limit/, // MiniMax, Kimi
  /range of input length should be|prompt exceeds max length/, // Alibaba, Z.ai
];

/** Any other wording: a line that speaks of the input's size and of a limit, but not of the output's or a field's. */
const isAboutSize = (line: string): boolean =>
  /\b(?:context (?:window|length|size|limit)|(?:input|prompt|conversation|request) (?:is |was )?(?:length|tokens?|too)|tokens? (?:limit|count)|too many (?:input )?tokens)/.test(
    line,
  ) &&
  /exceed|too (?:long|large|many|big)|(?:longer|larger|greater|more) than|overflow|(?:not|n't) fit/.test(line) &&
  !/max_(?:\w+_)?tokens|output|image|quota|throttl|\bwait|per (?:min|hour|day)/.test(line);

/** Each captures the window in tokens. */
const WINDOW = [
  /maximum (?:context|model|prompt) length (?:is|of) \(?(\d+)/,
  /token count of \d+ exceeds the limit of (\d+)|model token limit: (\d+)|number of tokens allowed \((\d+)/,
  /tokens > (\d+) maximum|\+ \d+ > (\d+)/,
  /n_ctx: (\d+)|available context size \((\d+)/,
  /context length (?:is only|of only|of) (\d+)/,
  /range of input length should be \[\d+, ?(\d+)/,
];

const QUOTA =
  /insufficient_quota|billing_(?:error|hard_limit)|credit balance is too low|usage_limit_reached|api usage limits|insufficient balance/;
/** One request that is more than a minute's allowance, which no wait can mend. The allowance is then the window. */
const OVER_ALLOWANCE = /request too large for .{0,200}tokens per min.{0,20}limit (\d+)/;
const RATE_LIMIT = /rate[_ ]limit|too many requests|tokens per min|resource_exhausted/;
const AUTH = /invalid_api_key|authentication_error|permission_error|api_key_invalid|api key not valid/;
const POLICY =
  /content_filter|\b[a-z]+_policy(?:_violation)?\b|(?:usage|content|management|filtering) polic|moderation|usage guidelines|inappropriate content|new_sensitive/;
/** Ollama's. The first comes with status 500. */
const REMEDIES: [RegExp, string][] = [
  [/requires more system memory/, 'Lower model_context_window, or use a smaller model.'],
  [/does not support tools/, 'Set model to one that does.'],
  [/^error: model '[^']+' not found/, 'Get it with `ollama pull`, or set model to one that `ollama list` shows.'],
];
const INVALID = /invalid_request_error|not_found_error|model_not_found|data_residency_mismatch/;

/** Whether asking again can help, by the code of a failed response. A code that the SDK gains breaks the build. */
const PASSES: Record<ResponseError['code'], boolean> = {
  server_error: true,
  rate_limit_exceeded: true,
  invalid_prompt: false,
  data_residency_mismatch: false,
  bio_policy: false,
  vector_store_timeout: true,
  invalid_image: false,
  invalid_image_format: false,
  invalid_base64_image: false,
  invalid_image_url: false,
  image_too_large: false,
  image_too_small: false,
  image_parse_error: false,
  image_content_policy_violation: false,
  invalid_image_mode: false,
  image_file_too_large: false,
  unsupported_image_media_type: false,
  empty_image_file: false,
  failed_to_download_image: false,
  image_file_not_found: false,
};
const isFinal = (text: string): boolean =>
  Object.entries(PASSES).some(([code, passes]) => !passes && text.includes(`code: ${code}`));

/** A part of a request that can be left out or put another way. */
export type Objection = 'reasoning' | 'oneImage' | 'images' | 'template';

const OBJECTIONS: [Objection, RegExp][] = [
  ['reasoning', /encrypted[_ ]content|invalid `?signature|thinking`? block|reasoning_content|property '?reasoning\b/],
  ['reasoning', /thought[_ ]signature|reasoning_details|different azure openai resource/],
  ['template', /jinja exception|roles must alternate|system message must be|single tool-calls|length (?:of )?9\b/],
  ['template', /(?:unexpected|unknown|unsupported|invalid) (?:message )?role/],
  [
    'oneImage',
    /image.{0,80}(?:exceed|too.(?:large|small|big)|dimension|parse_error|media.type)|(?:invalid|valid|process|decode|load|empty|uploaded an unsupported)[_ ](?:\w+ |base64_)?image(?!_url)/,
  ],
  ['images', /\bimages?\b|image_url|input_image|multimodal|output of tool call should be 'input text'/],
];

export interface Meaning {
  kind?: 'overflow' | 'quota' | 'rateLimit' | 'auth' | 'badRequest';
  /** The provider will not answer such a request, whatever status it gives. */
  declined?: boolean;
  /** What the user can do, if asking again cannot help whatever the status. */
  remedy?: string;
  contextWindow?: number;
  objection?: Objection;
  /** The wait that the message asks for. */
  waitMs?: number;
}

/** What an error means, from all its text: codes, types and message. Loose wordings count only `aboutRequest`. */
export function meaningOf(error: string, aboutRequest: boolean): Meaning {
  const text = error.toLowerCase();
  if (QUOTA.test(text)) return { kind: 'quota' };
  const allowance = OVER_ALLOWANCE.exec(text)?.[1];
  if (allowance) return { kind: 'overflow', contextWindow: Number(allowance) };
  const remedy = REMEDIES.find(([wording]) => wording.test(text))?.[1];
  if (remedy) return { kind: 'badRequest', remedy };
  if (RATE_LIMIT.test(text)) return { kind: 'rateLimit', waitMs: waitIn(text) };
  if (OVERFLOW.some((wording) => wording.test(text))) return { kind: 'overflow', contextWindow: windowIn(text) };
  if (AUTH.test(text)) return { kind: 'auth' };
  if (POLICY.test(text) && !/retention|data policy/.test(text)) return { kind: 'badRequest', declined: true };
  if (aboutRequest && text.split('\n').some(isAboutSize)) return { kind: 'overflow', contextWindow: windowIn(text) };
  const objection = OBJECTIONS.find(([, wording]) => wording.test(text))?.[0];
  return { kind: INVALID.test(text) || isFinal(text) ? 'badRequest' : undefined, objection };
}

function windowIn(text: string): number | undefined {
  const tokens = WINDOW.flatMap((wording) => wording.exec(text)?.slice(1) ?? []).find(Boolean);
  return Number(tokens) || undefined;
}

function waitIn(text: string): number | undefined {
  const [found, minutes = 0, amount, unit] =
    /(?:try again in|retry after|retry in) (?:(\d+)m(?=\d))?([\d.]+) ?(ms|s)/.exec(text) ?? [];
  return found ? Number(minutes) * 60_000 + Number(amount) * (unit === 'ms' ? 1 : 1000) : undefined;
}
