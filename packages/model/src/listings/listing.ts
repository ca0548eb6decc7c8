import type { JsonObject } from '../json.js';

/** What a server says of one of its models. */
export interface Listed {
  id: string;
  /** False for one that only embeds or ranks. */
  chats: boolean;
  /** Known to take no images. */
  blind?: boolean;
  /** Served by an engine for open models, such as vLLM. */
  selfHosted?: boolean;
  contextWindow?: number;
  outputLimit?: number;
}

/** The object at a path under the provider's address, or undefined if the server has none. With a body, it is a POST. */
export type Page = (path: string, body?: object) => Promise<JsonObject | undefined>;

/** For servers that do not say what a model is for. */
export const seemsToChat = (id: string): boolean => !/embed|rerank|minilm|\b(?:bge|e5|gte)\b/i.test(id);

/** The first of these that is a count of tokens. */
export const tokensIn = (...values: unknown[]): number | undefined =>
  values.find((value): value is number => typeof value === 'number' && Number.isSafeInteger(value) && value > 0);
