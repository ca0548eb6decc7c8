import type * as z from 'zod';

// A process uses few of the table's schemas, and building them all would delay its start. So each is built on first use.

export function once<T>(build: () => T): () => T {
  let built: T | undefined;
  return () => (built ??= build());
}

export interface RequestEntry<P extends z.ZodType = z.ZodType, R extends z.ZodType = z.ZodType> {
  readonly params: P;
  readonly result: R;
  /** Served only to a client that asked for `experimentalApi`. */
  readonly experimental?: true;
}

export interface NotificationEntry<P extends z.ZodType = z.ZodType> {
  readonly params: P;
  /** Sent only to a client that asked for `experimentalApi`. */
  readonly experimental?: true;
}

export function request<P extends z.ZodType, R extends z.ZodType>(
  buildParams: () => P,
  buildResult: () => R,
): RequestEntry<P, R> {
  const params = once(buildParams);
  const result = once(buildResult);
  return {
    get params() {
      return params();
    },
    get result() {
      return result();
    },
  };
}

export function notification<P extends z.ZodType>(buildParams: () => P): NotificationEntry<P> {
  const params = once(buildParams);
  return {
    get params() {
      return params();
    },
  };
}

/** Marks every entry of a family as experimental. */
export function experimental<Family extends Record<string, NotificationEntry>>(family: Family): Family {
  for (const entry of Object.values(family)) Object.assign(entry, { experimental: true });
  return family;
}
