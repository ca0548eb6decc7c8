import { memo, useLayoutEffect, useMemo, useRef } from 'react';
import { useSeen } from '../ui/use-seen.js';
import { Tokens } from './code-block.js';
import { highlightFile, type Token } from './highlight.js';

const STRETCH = 100;
const ROW_PX = 19;
/** The marked line opens this many rows below the top. */
const LEAD_ROWS = 5;

interface StretchProps {
  lines: Token[][];
  first: number;
  start: number;
  end: number;
}

/** Until it is seen it is one piece of text: cheap, and the browser's own search still finds it. */
const Stretch = memo(function Stretch({ lines, first, start, end }: StretchProps) {
  const frame = useRef<HTMLSpanElement>(null);
  const own = lines.slice(first - 1, first - 1 + STRETCH);
  const isDrawn = useSeen(frame) || (start >= first && start < first + STRETCH);
  const digits = Math.max(2, String(lines.length).length);
  return (
    <span ref={frame} className="stretch" data-drawn={isDrawn} style={{ height: own.length * ROW_PX }}>
      {isDrawn
        ? own.map((tokens, index) => (
            <span key={index} className="code-row" data-singled={first + index >= start && first + index <= end}>
              <span className="line-number" data-text={String(first + index).padStart(digits)} />
              <span className="text">
                <Tokens tokens={tokens} />
              </span>
            </span>
          ))
        : own.map((tokens) => tokens.map(({ text }) => text).join('')).join('\n')}
    </span>
  );
});

export function WholeFile({ path, text, start, end }: { path: string; text: string; start: number; end: number }) {
  const frame = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => highlightFile(path, text), [path, text]);
  useLayoutEffect(() => {
    frame.current?.scrollTo({ top: (start - 1 - LEAD_ROWS) * ROW_PX });
  }, [path, start]);
  return (
    <div ref={frame} className="whole-file code-block" tabIndex={0}>
      <pre>
        <code>
          {Array.from({ length: Math.ceil(lines.length / STRETCH) }, (_, index) => (
            <Stretch key={index} first={index * STRETCH + 1} {...{ lines, start, end }} />
          ))}
        </code>
      </pre>
    </div>
  );
}
