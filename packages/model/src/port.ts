import type { TokenCounts, ToolSpec } from '@epiphany/protocol';

export type WireApi = 'responses' | 'chat' | 'messages' | 'ollama';

export interface Provider {
  id: string;
  wireApi: WireApi;
  /** With the API's version, such as `https://api.openai.com/v1`. */
  baseUrl: string;
  apiKey?: string;
  /** The variable that the key comes from, to name when the key is refused. */
  envKey?: string;
  headers?: Record<string, string>;
  queryParams?: Record<string, string>;
  maxRetries?: number;
  idleTimeoutMs?: number;
}

/** An image's `url` is a `data:` URL, or an address that the provider can fetch. */
export type Part = { type: 'text'; text: string } | { type: 'image'; url: string };

export interface MessageItem {
  type: 'message';
  role: 'developer' | 'user' | 'assistant';
  content: Part[];
  /** OpenAI's models label what they say, and do worse if the label is not sent back. */
  phase?: 'commentary' | 'final_answer';
}

export interface ReasoningItem {
  type: 'reasoning';
  summary: string[];
  /** The reasoning as its model wants it back. `source` names the provider and model that can take it. */
  sealed?: { source: string; data: string };
}

export interface ToolCallItem {
  type: 'tool_call';
  callId: string;
  name: string;
  /** JSON text as the model wrote it, so perhaps invalid; raw text if `freeform`. */
  input: string;
  freeform?: boolean;
}

export interface ToolOutputItem {
  type: 'tool_output';
  callId: string;
  output: string;
  images?: string[];
}

export type ModelItem = MessageItem | ReasoningItem | ToolCallItem | ToolOutputItem;

export type { ToolSpec };

export interface ModelRequest {
  model: string;
  instructions: string;
  /** Never change an item or a tool once it has been sent: its encoding is kept for the next request. */
  items: readonly ModelItem[];
  tools: readonly ToolSpec[];
  /** The tools are only there to keep the prefix cached, and calls are turned off where that does not cost the cache. */
  noCalls?: boolean;
  /** The same for all requests that share a prefix, such as a thread's id. */
  cacheKey: string;
  /** `none`, `minimal`, `low`, `medium`, `high`, `xhigh` or `max`. */
  effort?: string;
  /** How reasoning is summarised: `auto`, `concise`, `detailed` or `none`. */
  summary?: string;
  outputSchema?: unknown;
  maxOutputTokens?: number;
  /** The model's window in tokens, if known. Ollama is told to use it. */
  contextWindow?: number;
  /** The most that the model can write, if known. It is asked for unless `maxOutputTokens` is set. */
  outputLimit?: number;
  /** The model takes no images, so notes go in their place. Ollama would drop them without saying so. */
  blind?: boolean;
}

export interface ModelFailure {
  kind: 'overflow' | 'auth' | 'quota' | 'rateLimit' | 'server' | 'connection' | 'badRequest' | 'aborted';
  message: string;
  /** In tokens, if the server names it in an overflow. */
  contextWindow?: number;
  httpStatus?: number;
}

export type ModelEvent =
  | { type: 'text'; delta: string }
  | { type: 'reasoning'; delta: string }
  /** A finished item. It ends the deltas of its kind that came before it. */
  | { type: 'item'; item: ModelItem }
  /** The server has been silent for this long. With 0, it no longer is. */
  | { type: 'waiting'; seconds: number }
  /** All output so far is void. `attempt` counts retries from 1. */
  | { type: 'retry'; error: ModelFailure; attempt: number; delayMs: number };

export interface StreamOptions {
  signal?: AbortSignal;
  onEvent?: (event: ModelEvent) => void;
  /** Keeps what the server has refused across restarts. One file serves one conversation. */
  refusalsFile?: string;
}

export interface ModelAnswer {
  ok: true;
  items: ModelItem[];
  usage?: TokenCounts;
  /** The model ran out of output tokens. A tool call that was cut short is left out. */
  truncated?: boolean;
  /** The server stopped the model midway, and another request lets it go on. */
  paused?: boolean;
  /** The server refused the history's images, and answered without them. */
  droppedImages?: boolean;
  /** The server refused one image in these words, and answered without that one. */
  refusedImage?: string;
  /** The server counted far fewer tokens than it was sent: its window is too small, and it cuts in silence. */
  droppedInput?: boolean;
  /** It counted the messages, but too few tokens for the tools as well, though they fit. */
  droppedTools?: boolean;
}

export type ModelResult = ModelAnswer | { ok: false; error: ModelFailure };
