import type { ModelFailure } from '../port.js';
import type { Objection } from './wordings.js';

interface Advice {
  /** Fewer retries than the provider allows, where more would only keep the user waiting. */
  maxRetries?: number;
  /** How long the server asks to be left alone. */
  waitMs?: number;
  objection?: Objection;
  /** All that the server said of the request, in lower case. */
  words?: string;
  /** The request was refused, and the words do not say why in a way that we know. */
  unexplained?: boolean;
}

/** A failed attempt: what the user is told, and what the retry loop should know. */
export class Failure extends Error {
  readonly error: ModelFailure;
  readonly advice: Advice;

  constructor(error: ModelFailure, advice: Advice = {}) {
    super(error.message);
    this.error = error;
    this.advice = advice;
  }
}

export const ABORTED = new Failure({ kind: 'aborted', message: 'The request was interrupted.' });

/** A server's words may or may not end their sentence. */
export const withRemedy = (message: string, remedy: string): string =>
  `${message}${/[.!?…]$/.test(message) ? '' : '.'} ${remedy}`;
