import { isOutOfDate, type Note, type RecallHit } from '@epiphany/protocol';
import { cyan, dim, yellow } from '../terminal/style.js';
import { ago, lines, oneLine } from './layout.js';

const AUTHORS = { user: 'yours', model: "a model's", team: "the team's" };

export function formatNote({ id, text, ref, author }: Note): string {
  const place = ref ? oneLine([ref.path, ref.symbol].filter(Boolean).join(' ')) : 'the project';
  const stale =
    ref && isOutOfDate(ref) ? `  ${yellow(ref.freshness === 'missing' ? 'stale: its code is gone' : 'stale')}` : '';
  return lines(`${cyan(oneLine(id))}  ${place}  ${dim(AUTHORS[author])}${stale}`, `  ${oneLine(text, Infinity)}`);
}

export const formatHit = ({ id, threadId, kind, at, excerpt }: RecallHit): string =>
  lines(
    `${cyan(id)}  ${kind}  ${dim(`${ago(Date.parse(at) / 1000)}, in thread ${threadId}`)}`,
    excerpt
      .trim()
      .split(/\r?\n/)
      .map((line) => `  ${oneLine(line, Infinity)}`),
  );
