import { stripVTControlCharacters } from 'node:util';
import { flatLine } from '@epiphany/protocol';
import type { Provider } from '../port.js';

const MAX_QUOTE_LENGTH = 600;

/** A server's words, fit to show and to store: one short line, without the keys that some servers echo. */
export function quote(text: string, { apiKey, headers, queryParams }: Provider): string {
  const named = Object.entries({ ...headers, ...queryParams }).filter(([name]) => /key|token|secret|auth/i.test(name));
  const secrets = [apiKey ?? '', ...named.map(([, value]) => value)].flatMap((value) => value.match(/\S{8,}/g) ?? []);
  const hidden = secrets.reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text);
  return flatLine(stripVTControlCharacters(hidden.slice(0, 4 * MAX_QUOTE_LENGTH)), MAX_QUOTE_LENGTH).toWellFormed();
}
