import { useRequest } from '../data/use-query.js';
import { Loaded } from '../ui/loading.js';
import { CodeBlock } from './code-block.js';
import { FileLink } from './file-link.js';

const SAMPLES = 2;

/** A folder has no lines to show, so this shows the passages in it that best match what is said of it. */
export function FolderSample({ folder, about }: { folder: string; about: string }) {
  const found = useRequest('workspace/epiphany/retrieve', { query: about, pathPrefixes: [folder], limit: 10 });
  return (
    <Loaded query={found}>
      {({ results }) =>
        results
          .filter(({ kind, path }) => kind === 'semanticChunk' && path !== folder)
          .slice(0, SAMPLES)
          .map(({ path, lineStart, lineEnd, excerpt }) => (
            <div key={`${path} ${lineStart}`} className="sample">
              <div className="row">
                <FileLink path={path} within={folder} start={lineStart} end={lineEnd} />
                <span className="faint">Found by search</span>
              </div>
              <CodeBlock text={excerpt ?? ''} firstLine={lineStart ?? undefined} path={path} firstRows={10} />
            </div>
          ))
      }
    </Loaded>
  );
}
