import * as z from 'zod';
import { EpiphanyError } from '../errors.js';
import { repeatedKeyIn } from '../repeated-key.js';
import { problemsOf } from '../unknown.js';

const MAX_DEPTH = 128;

/** Deep values parse, but would overflow the stack of whatever walks them next. */
export function checkDepth(value: unknown, what: string): void {
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH)
      throw new EpiphanyError('limitExceeded', `The ${what} are nested more than ${MAX_DEPTH} levels deep.`);
    level = level.flatMap((inner) => (typeof inner === 'object' && inner ? Object.values(inner) : []));
  }
}

export function parseInput(input: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(input.trim() || '{}');
  } catch (error) {
    throw new EpiphanyError('invalidParams', `The arguments are not valid JSON: ${String(error)}`);
  }
  checkDepth(value, 'arguments');
  const repeated = repeatedKeyIn(input);
  if (repeated)
    throw new EpiphanyError('invalidParams', `The key ${JSON.stringify(repeated.key)} is repeated. Keep one.`);
  return value;
}

/** Models send null for what they leave out, and objects, lists and numbers as JSON text. Both are forgiven. */
export function parseArguments<Schema extends z.ZodObject>(schema: Schema, args: unknown): z.infer<Schema> {
  const given = typeof args === 'string' ? parseInput(args) : args;
  const fields = Object.entries(typeof given === 'object' && given ? given : {}).filter(([, value]) => value !== null);
  const mended = fields.map(([key, value]) => {
    const field = Object.hasOwn(schema.shape, key) ? schema.shape[key] : undefined;
    return [key, typeof value === 'string' && field && !z.safeParse(field, value).success ? lenientJson(value) : value];
  });
  const parsed = schema.safeParse(Object.fromEntries(mended));
  if (parsed.success) return parsed.data;
  const problems = problemsOf(parsed.error);
  throw new EpiphanyError('invalidParams', `Bad arguments. ${problems.join('; ')}`);
}

function lenientJson(text: string): unknown {
  try {
    JSON.parse(text);
  } catch {
    return text;
  }
  return parseInput(text);
}
