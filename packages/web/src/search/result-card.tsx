import type { SearchResult } from '@epiphany/protocol';
import { FileCode, Folder, PanelRight, Waypoints } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { amended, Link, navigate } from '../app/navigation.js';
import { CodeBlock } from '../code/code-block.js';
import { FileLink } from '../code/file-link.js';
import { lineRange } from '../data/records.js';
import { useScope } from '../data/scope.js';
import { Button } from '../ui/button.js';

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
  const open = (): void => navigate(amended({ file: path, lines: lineRange(lineStart, lineEnd).slice(1) }));
  const openOnEnter = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && event.target === event.currentTarget) open();
  };
  const isFolder = kind === 'exactDirectory';
  return (
    <li className="result card divided" data-stop tabIndex={-1} onKeyDown={openOnEnter}>
      <header className="row">
        {isFolder ? <Folder /> : <FileCode />}
        <FileLink path={path} start={lineStart} end={lineEnd} />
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
        <Button
          variant="quiet"
          icon={PanelRight}
          label={isFolder ? 'List the files' : 'Open the whole file'}
          onClick={open}
        />
      </header>
      {excerpt && (
        <CodeBlock
          text={excerpt}
          firstLine={lineStart ?? undefined}
          path={isFolder ? undefined : path}
          matches={matches}
        />
      )}
    </li>
  );
}
