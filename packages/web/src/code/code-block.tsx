import { useMemo, useState } from 'react';
import { Button } from '../ui/button.js';
import { plural } from '../ui/wording.js';
import { highlight, markMatches, type Token } from './highlight.js';
import { listingRows, type Row } from './rows.js';

const MORE_ROWS = 400;
const signs = { same: '', added: '+', removed: '−', gap: '⋯' };
const elements = { same: 'span', added: 'ins', removed: 'del', gap: 'span' } as const;

function Tokens({ tokens }: { tokens: Token[] }) {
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
  /** What to mark in the text. */
  matches?: RegExp;
  /** How many rows show before the reader asks for more. */
  firstRows?: number;
}

export function CodeRows({ rows, language, matches, firstRows = 60 }: CodeOptions & { rows: Row[] }) {
  const [limit, setLimit] = useState(firstRows);
  const shown = useMemo(() => rows.slice(0, limit), [rows, limit]);
  const lines = useMemo(() => {
    const texts = shown.map((row) => row.text);
    return highlight(texts, language).map((tokens) => (matches ? markMatches(tokens, matches) : tokens));
  }, [shown, language, matches]);
  const lastLine = shown.findLast((row) => row.line)?.line;
  const digits = Math.max(2, String(lastLine).length);
  const signed = shown.some((row) => row.kind !== 'same');
  return (
    <div className="code-block" data-diff={signed}>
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
        <Button variant="quiet" onClick={() => setLimit(limit + MORE_ROWS)}>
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
