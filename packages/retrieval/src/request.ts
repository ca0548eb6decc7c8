import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { EpiphanyError } from '@epiphany/protocol';
import { resolveInside } from '@epiphany/workspace';
import { foldPath } from './indexing/paths.js';
import type { SearchOptions } from './options.js';

const DEFAULT_LIMIT = 10;
const MAX_LIMIT = 50;
const MAX_QUERY_LENGTH = 64_000;
const MAX_PREFIXES = 1000;

export interface Request {
  text: string;
  limit: number;
  /** Folded. None means the whole workspace. */
  prefixes: string[];
  /** Folded. Empty at the root. */
  folder: string;
}

const invalid = (message: string): EpiphanyError => new EpiphanyError('invalidQuery', message);

export function parseRequest(root: string, query: string, options: SearchOptions): Request {
  const { limit = DEFAULT_LIMIT, pathPrefixes = [], folder = root } = options;
  if (query.trim() === '') throw invalid('The query is empty. Give a path, a symbol, a question or a bug report.');
  const characters = query.replace(/[\u{10000}-\u{10FFFF}]/gu, '_').length;
  if (characters > MAX_QUERY_LENGTH) {
    throw invalid(
      `The query has ${characters} characters, and the limit is ${MAX_QUERY_LENGTH}. Keep the part that matters.`,
    );
  }
  if (!Number.isInteger(limit) || limit < 1) throw invalid(`The limit must be a whole number from 1 up, not ${limit}.`);
  if (pathPrefixes.length > MAX_PREFIXES) {
    throw invalid(
      `There are ${pathPrefixes.length} path prefixes, and the limit is ${MAX_PREFIXES}. Name their folders instead.`,
    );
  }
  const prefixes = pathPrefixes.map((prefix) => toPrefix(root, prefix));
  const here = resolve(root, folder);
  const typed = /^\.\.?\/\S+$/.test(query.trim()) ? resolve(here, query.trim()) : query.trim();
  const text = typed.startsWith(root + sep) ? typed.slice(root.length) : query;
  return {
    text,
    limit: Math.min(limit, MAX_LIMIT),
    prefixes: prefixes.includes('') ? [] : prefixes,
    folder: foldPath(relative(root, here).replaceAll(sep, '/')),
  };
}

function toPrefix(root: string, prefix: string): string {
  const given = prefix.replaceAll('\\', '/');
  // An absolute path may reach the workspace through a link, as a client's `cwd` may.
  const path =
    isAbsolute(given) && existsSync(given)
      ? relative(realpathSync(root), realpathSync(given))
      : relative(root, resolve(root, given));
  if (isAbsolute(path) || resolveInside(root, path || '.') === undefined) {
    throw invalid(`The path prefix ${JSON.stringify(prefix)} is outside the workspace. Give a path inside ${root}.`);
  }
  return foldPath(path.replaceAll(sep, '/'));
}
