import './search.css';
import { LoaderCircle, Search, SearchX } from 'lucide-react';
import { type RefObject, useEffect, useMemo, useRef } from 'react';
import { amended, navigate } from '../app/navigation.js';
import { useScope } from '../data/scope.js';
import { useQuery } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { EmptyState } from '../ui/empty-state.js';
import { moveWithArrows } from '../ui/keys.js';
import { Loaded, Loading } from '../ui/loading.js';
import { useRemembered } from '../ui/use-remembered.js';
import { useSettled } from '../ui/use-settled.js';
import { plural } from '../ui/wording.js';
import { termsPattern } from './query-terms.js';
import { ResultCard } from './result-card.js';
import { usePlace } from './use-place.js';

const LIMITS = { first: 15, most: 50 };
/** A pasted bug report is searched whole, but is too long for an address that has to load again. */
const MAX_IN_ADDRESS = 1000;

function Results({ query, frame }: { query: string; frame: RefObject<HTMLElement | null> }) {
  const { thread, state } = useScope();
  const [expanded, setExpanded] = useRemembered('search expanded');
  const limit = expanded === query ? LIMITS.most : LIMITS.first;
  const found = useQuery(
    `${limit} ${query}`,
    (client) =>
      thread
        ? client.request('thread/epiphany/retrieve', { threadId: thread.id, query, limit })
        : client.request('workspace/epiphany/retrieve', { query, limit }),
    { keepPrevious: true, everyMs: 2000 },
  );
  const answered = found.data?.query;
  usePlace(frame, 'search place', answered);
  const matches = useMemo(() => termsPattern(answered ?? ''), [answered]);
  const titles = useMemo(() => {
    const { architecture, dataflow } = state?.graphs ?? {};
    return new Map([...(architecture?.nodes ?? []), ...(dataflow?.nodes ?? [])].map(({ id, title }) => [id, title]));
  }, [state]);

  if (!found.data && !found.error) return <Loading>Searching. The first search also builds the index.</Loading>;
  return (
    <Loaded query={found}>
      {({ results, indexSummary, notes = [] }) =>
        results.length === 0 ? (
          <EmptyState icon={SearchX} title="Nothing matches">
            None of the {plural(indexSummary.indexedFileCount, 'file')} has these words. Try others, or part of a path.
            {notes.map((note) => ` ${note}`)}
          </EmptyState>
        ) : (
          <>
            <p className="row faint" role="status">
              {plural(results.length, 'result')} from {plural(indexSummary.indexedFileCount, 'file')}
              {notes.length > 0 && `. ${notes.join(' ')}`}
              {found.pending && <LoaderCircle className="spin" />}
            </p>
            <ol className="results stack" aria-label="Results">
              {results.map((result) => (
                <ResultCard
                  key={`${result.kind} ${result.path} ${result.lineStart}`}
                  {...{ result, matches, titles }}
                />
              ))}
            </ol>
            {results.length === LIMITS.first && limit === LIMITS.first && (
              <Button onClick={() => setExpanded(query)}>Show more results</Button>
            )}
          </>
        )
      }
    </Loaded>
  );
}

export function SearchView({ query: initial }: { query: string }) {
  const frame = useRef<HTMLDivElement>(null);
  const [text, setText] = useRemembered('search', initial);
  const settled = useSettled(text);
  const query = settled.trim();
  useEffect(
    () => navigate(amended({ q: settled.length > MAX_IN_ADDRESS ? undefined : settled }), 'replace'),
    [settled, initial],
  );

  return (
    <div ref={frame} className="scroll" onKeyDown={moveWithArrows}>
      <div className="search stack">
        <search>
          <label className="input row">
            <Search />
            <input
              data-stop
              data-finder
              type="search"
              aria-label="Search the code"
              placeholder="Search the code"
              autoFocus
              spellCheck={false}
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
          </label>
        </search>
        {query ? (
          <Results query={query} frame={frame} />
        ) : (
          <EmptyState icon={Search} title="Search this workspace">
            Type a path, a symbol or a question, or paste a whole bug report. It runs on this computer, with no model.
          </EmptyState>
        )}
      </div>
    </div>
  );
}
