import type { Entry, Target } from '../history.js';
import type { ModelRequest, Provider } from '../port.js';
import { isVendor } from '../vendors.js';
import type { Answer } from './answer.js';

/** Turns one response's events into an answer. */
export interface Reader {
  /** Takes an event's parsed data. It is not validated: a schema per delta would cost more than all the rest. */
  read(event: object): void;
  /** The stream ended in good order: `announced` by `[DONE]`, or simply closed. */
  end?(announced: boolean): void;
}

/** One provider API. */
export interface Wire {
  path: string;
  /** Its stream is lines of JSON, and not server-sent events. */
  jsonLines?: boolean;
  headers(provider: Provider): Record<string, string>;
  /** Headers that go with the body. They come after the user's. */
  bodyHeaders?(provider: Provider, target: Target): Record<string, string>;
  takesToolImages: boolean;
  body(request: ModelRequest, history: Entry[], target: Target): Buffer;
  reader(answer: Answer): Reader;
}

export function keyHeader(provider: Provider): Record<string, string> {
  const key = provider.apiKey?.trim();
  if (!key) return {};
  // Azure takes only an Entra token, which is a JWT, as a bearer.
  return isVendor(provider, 'azure') && !key.startsWith('eyJ')
    ? { 'api-key': key }
    : { authorization: `Bearer ${key}` };
}
