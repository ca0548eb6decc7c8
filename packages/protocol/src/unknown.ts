import type { ZodError } from 'zod';

// For values of which nothing is known: what was thrown, and what was parsed.

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The system's code for a failure, such as `ENOENT`. */
export const errnoOf = (error: unknown): string | undefined =>
  error instanceof Error && 'code' in error ? String(error.code) : undefined;

/** Undefined if the value has no such field, or is no object. */
export const fieldOf = (value: unknown, key: string): unknown => Reflect.get(Object(value), key);

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Each of a schema's complaints, after the path that it is about. `whole` names the value itself. */
export const problemsOf = ({ issues }: ZodError, whole = ''): string[] =>
  issues.map(({ path, message }) => `${path.join('.') || whole}: ${message}`);
