import type { IncomingHttpHeaders } from 'node:http';

/** One answer. The fields combine, and are sent in this order. */
export interface Step {
  reasoning?: string;
  /** A list is sent as separate deltas. */
  text?: string | string[];
  /** Holds the stream after the text deltas, for ever or until the promise resolves. */
  stall?: true | Promise<unknown>;
  /** Drops the connection after the text deltas, or inside the arguments of the first call if there is one. */
  disconnect?: boolean;
  /** A string is sent as it is. For a tool offered with a grammar, so is the `input` of an object. */
  calls?: { name: string; args: object | string; id?: string }[];
  /** Ends the stream with this error. */
  failed?: { code: string; message: string };
  /** Ends the stream for want of output tokens. */
  truncated?: boolean;
  /** Ends the stream with this reason, in the wire's own field. */
  stopReason?: string;
  /** By default, a quarter of the request's bytes in and 5 out. */
  usage?: { input: number; output: number; cached?: number; reasoning?: number };
  /** Answers with this status, `headers` and `body` instead of all the above. */
  status?: number;
  headers?: Record<string, string>;
  body?: object | string;
}

export interface RecordedRequest {
  /** With its query. */
  path: string;
  headers: IncomingHttpHeaders;
  raw: string;
  /** Parsed on first use, so that a benchmark does not pay for it. */
  readonly body: Record<string, unknown>;
  /** Which connection carried it, counted from 1. */
  connection: number;
  /** Resolves when either side ends the exchange. */
  closed: Promise<void>;
}

/** A string stands for `{ text }`. */
export type Script = Step | string | ((request: RecordedRequest) => Step | string | Promise<Step | string>);

/** A step with its defaults filled in. */
export interface Answer extends Pick<Step, 'reasoning' | 'failed' | 'truncated' | 'stopReason'> {
  deltas: string[];
  calls: { name: string; args: object | string; json: string; id: string }[];
  usage: Required<NonNullable<Step['usage']>>;
}

/** An answer as server-sent events, in the three parts between which a step can stall or disconnect. */
export interface Frames {
  /** Up to the last text delta. */
  opening: string[];
  /** Up to the middle of the first call's arguments. */
  middle: string[];
  closing: string[];
}

export const typedFrame = (type: string, fields: object = {}): string =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

export const halves = (text: string): [string, string] => [
  text.slice(0, text.length >> 1),
  text.slice(text.length >> 1),
];

/** Splits frames after the text, and again after the first piece of a call's arguments. */
export function framesOf(opening: string[], textEnd: string[], calls: string[][], ending: string[]): Frames {
  const callFrames = calls.flat();
  const middle = calls.length > 0 ? [...textEnd, ...callFrames.slice(0, 2)] : [];
  return { opening, middle, closing: [...(calls.length > 0 ? callFrames.slice(2) : textEnd), ...ending] };
}
