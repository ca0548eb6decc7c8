import { useMemo, useRef, useState } from 'react';
import { useQuery } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { useSeen } from '../ui/use-seen.js';
import { plural } from '../ui/wording.js';
import { highlight, highlightFile, languageOf, markMatches, type Token } from './highlight.js';
import { listingRows, type Row } from './rows.js';

const MORE_ROWS = 400;
const signs = { same: '', added: '+', removed: '−', gap: '⋯' };
const elements = { same: 'span', added: 'ins', removed: 'del', gap: 'span' } as const;

export function Tokens({ tokens }: { tokens: Token[] }) {
  return tokens.map(({ text, className, marked }, index) =>
    marked ? (
      <mark key={index}>{text}</mark>
    ) : (
      <span key={index} className={className}>
        {text}
      </span>
    ),
  );
}

interface CodeOptions {
  language?: string;
  /** The workspace's file of which these are the present lines. It gives the language, and what stands before them. */
  path?: string;
  /** What to mark in the text. */
  matches?: RegExp;
  /** How many rows show before the reader asks for more. */
  firstRows?: number;
}

/** The tokens of a file's lines, read again when `rows` change. If it cannot be read, the excerpt is coloured by itself. */
function useFileTokens(path: string | undefined, rows: Row[]): Token[][] | undefined {
  const { data } = useQuery(
    path ?? '',
    async (client) => (path ? client.request('workspace/epiphany/file', { path }) : undefined),
    { refreshOn: path && rows },
  );
  return useMemo(() => (path && data && 'text' in data ? highlightFile(path, data.text) : undefined), [path, data]);
}

export function CodeRows({
  rows,
  path,
  language = path && languageOf(path),
  matches,
  firstRows = 60,
}: CodeOptions & { rows: Row[] }) {
  const [limit, setLimit] = useState(firstRows);
  const shown = useMemo(() => rows.slice(0, limit), [rows, limit]);
  const frame = useRef<HTMLDivElement>(null);
  const whole = useFileTokens(useSeen(frame) ? path : undefined, rows);
  const lines = useMemo(() => {
    const alone = highlight(
      shown.map((row) => row.text),
      language,
    );
    return shown.map(({ text, line = 0 }, index) => {
      const inFile = whole?.[line - 1];
      const fits = inFile?.map((token) => token.text).join('') === text;
      const tokens = (fits ? inFile : alone[index]) ?? [];
      return matches ? markMatches(tokens, matches) : tokens;
    });
  }, [shown, language, matches, whole]);
  const lastLine = shown.findLast((row) => row.line)?.line;
  const digits = Math.max(2, String(lastLine).length);
  const signed = shown.some((row) => row.kind !== 'same');
  return (
    <div ref={frame} className="code-block" data-diff={signed}>
      <pre>
        <code>
          {shown.map(({ kind, line, singled }, index) => {
            const Text = elements[kind];
            return (
              <span key={index} className="code-row" data-kind={kind} data-singled={singled}>
                {lastLine && <span className="line-number" data-text={String(line ?? '').padStart(digits)} />}
                {signed && <span className="sign" data-text={signs[kind]} />}
                <Text className="text">
                  <Tokens tokens={lines[index] ?? []} />
                </Text>
              </span>
            );
          })}
        </code>
      </pre>
      {rows.length > limit && (
        <Button variant="quiet" repeats onClick={() => setLimit(limit + MORE_ROWS)}>
          Show {plural(Math.min(MORE_ROWS, rows.length - limit), 'more line')}
        </Button>
      )}
    </div>
  );
}

export function CodeBlock({ text, firstLine, ...options }: CodeOptions & { text: string; firstLine?: number }) {
  const rows = useMemo(() => listingRows(text, firstLine), [text, firstLine]);
  return <CodeRows rows={rows} {...options} />;
}
