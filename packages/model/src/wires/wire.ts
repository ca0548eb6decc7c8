import type { Entry, Target } from '../history.js';
import type { ModelRequest } from '../port.js';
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
  headers(apiKey: string | undefined): Record<string, string>;
  takesFreeform?(model: string): boolean;
  takesToolImages: boolean;
  body(request: ModelRequest, history: Entry[], target: Target): Buffer;
  reader(answer: Answer): Reader;
}

export const bearer = (apiKey: string | undefined): Record<string, string> =>
  apiKey ? { authorization: `Bearer ${apiKey}` } : {};
