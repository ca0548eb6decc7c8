import type { SearchResult } from '@epiphany/protocol';
import { FileCode, Folder, UnfoldVertical, Waypoints } from 'lucide-react';
import { useState } from 'react';
import { Link } from '../app/navigation.js';
import { CodeBlock } from '../code/code-block.js';
import { FilePath } from '../code/file-path.js';
import { languageOf } from '../code/highlight.js';
import { Surroundings } from '../code/surroundings.js';
import { lineRange } from '../data/records.js';
import { useScope } from '../data/scope.js';
import { Button } from '../ui/button.js';

const CONTEXT_LINES = 25;
const SHOWN_NODES = 3;

interface ResultProps {
  result: SearchResult;
  matches?: RegExp;
  /** Of the map's nodes, by id. */
  titles: Map<string, string>;
}

export function ResultCard({ result, matches, titles }: ResultProps) {
  const { kind, path, lineStart, lineEnd, excerpt, nodeIds = [] } = result;
  const threadId = useScope().thread?.id;
  const [wide, setWide] = useState(false);
  const isFolder = kind === 'exactDirectory';
  return (
    <li className="result card divided" data-stop tabIndex={-1}>
      <header className="row">
        {isFolder ? <Folder /> : <FileCode />}
        <FilePath path={path} lines={lineRange(lineStart, lineEnd)} />
        {nodeIds.slice(0, SHOWN_NODES).map((node) => (
          <Link
            key={node}
            className="badge"
            data-tone="accent"
            title="Open in the map"
            to={{ threadId, view: 'map', params: { node } }}
          >
            <Waypoints />
            <span className="truncate">{titles.get(node) ?? node}</span>
          </Link>
        ))}
        {!isFolder && (
          <Button
            variant="quiet"
            icon={UnfoldVertical}
            label="Show the lines around"
            aria-pressed={wide}
            onClick={() => setWide(!wide)}
          />
        )}
      </header>
      {wide ? (
        <Surroundings
          path={path}
          start={lineStart ?? undefined}
          end={lineEnd ?? undefined}
          before={CONTEXT_LINES}
          after={CONTEXT_LINES}
          matches={matches}
        />
      ) : (
        excerpt && (
          <CodeBlock
            text={excerpt}
            firstLine={lineStart ?? undefined}
            language={isFolder ? undefined : languageOf(path)}
            matches={matches}
          />
        )
      )}
    </li>
  );
}
