import { isObject, messageOf } from '@epiphany/protocol';
import { LineError } from './line-error.js';

export interface FrontMatter {
  fields: Record<string, unknown>;
  /** The line of each field. */
  lines: Record<string, number>;
  body: string;
}

const MAX_LENGTH = 32 * 1024;
const KEY = /^["']?([\w.-]+)["']?\s*:(?:\s+|$)(.*)$/;
/** People write these as sentences, in which YAML would see comments and lists. */
const PROSE = new Set(['description', 'argument-hint']);
const UNCLOSED = /^(\[[^\]]*|\{[^}]*|"[^"]*|'[^']*)$/;

/**
 * Splits a Markdown file into its YAML front matter, if it has any, and its body. A value that is no YAML, such as
 * `Use when: asked`, is taken as text. Throws a `LineError`.
 */
export async function readFrontMatter(file: string): Promise<FrontMatter> {
  const text = file.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const rows = text.split('\n');
  const start = rows.findIndex((row) => row.trim());
  if (rows[start]?.trimEnd() !== '---') return { fields: {}, lines: {}, body: text.trim() };
  const end = rows.findIndex((row, index) => index > start && row.trimEnd() === '---');
  if (end < 0) throw new LineError(start + 1, 'the front matter has no closing ---');
  if (rows.slice(start, end).join('\n').length > MAX_LENGTH)
    throw new LineError(start + 1, 'the front matter is over 32 KB');

  const entries = new Map<string, { line: number; value: string[] }>();
  let open: string[] | undefined;
  for (let index = start + 1; index < end; index++) {
    const row = rows[index] ?? '';
    const [, key, value = ''] = KEY.exec(row) ?? [];
    if (key && entries.has(key)) throw new LineError(index + 1, `${key} is there twice`);
    if (key) entries.set(key, { line: index + 1, value: (open = [value]) });
    else if (/^(#|\s*$)/.test(row)) open?.push('');
    else if (open && /^[\s\]}-]/.test(row)) open.push(row);
    else throw new LineError(index + 1, 'expected key: value');
  }

  // The package is CommonJS, of which a bundle keeps only the default export.
  const { parse } = (await import('yaml')).default;
  const fields = [...entries].map(([key, { line, value }]) => {
    const prose = value
      .map((row) => row.trim())
      .join(' ')
      .trim();
    if (PROSE.has(key) && /^[^"'|>]/.test(prose) && !UNCLOSED.test(prose)) return [key, prose];
    try {
      const parsed: unknown = parse(`value: ${value.join('\n')}`, { logLevel: 'error', prettyErrors: false });
      return [key, isObject(parsed) ? parsed.value : undefined];
    } catch (error) {
      if (value[0]?.trim() && !UNCLOSED.test(prose)) return [key, prose];
      throw new LineError(line, `${key}: ${messageOf(error)}`);
    }
  });
  return {
    fields: Object.fromEntries(fields),
    lines: Object.fromEntries([...entries].map(([key, { line }]) => [key, line])),
    body: rows
      .slice(end + 1)
      .join('\n')
      .trim(),
  };
}

/** Without the marks of a heading. */
export const firstLineOf = (body: string): string | undefined => /[^#\s].*/.exec(body)?.[0];
