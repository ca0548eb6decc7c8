import type { RecallHit } from '@epiphany/protocol';
import { History } from 'lucide-react';
import { useState } from 'react';
import { Link } from '../app/navigation.js';
import { Tokens } from '../code/code-block.js';
import { markMatches } from '../code/highlight.js';
import { useRequest } from '../data/use-query.js';
import { termsPattern } from '../search/query-terms.js';
import { Button } from '../ui/button.js';
import { Loaded } from '../ui/loading.js';
import { useRemembered } from '../ui/use-remembered.js';
import { useSettled } from '../ui/use-settled.js';
import { moment } from '../ui/wording.js';

const HITS = 15;
const kinds = {
  request: 'The model was asked',
  answer: 'The model said',
  call: 'The model called',
  output: 'A tool printed',
};

function Passage({ text, matches }: { text: string; matches?: RegExp }) {
  return (
    <p className="passage prose">
      <Tokens tokens={matches ? markMatches([{ text }], matches) : [{ text }]} />
    </p>
  );
}

function Whole({ id, matches }: { id: string; matches?: RegExp }) {
  return (
    <Loaded query={useRequest('workspace/epiphany/recall', { id })}>
      {({ results }) => <Passage text={results[0]?.excerpt ?? ''} matches={matches} />}
    </Loaded>
  );
}

function Hit({ hit, matches }: { hit: RecallHit; matches?: RegExp }) {
  const [whole, setWhole] = useState(false);
  return (
    <li className="hit card stack">
      <p className="row faint">
        <span className="grow">
          {kinds[hit.kind]} · {moment(Date.parse(hit.at) / 1000)}
        </span>
        <Link to={{ threadId: hit.threadId, view: 'timeline', params: { step: hit.turnId } }}>Open the turn</Link>
      </p>
      {whole ? <Whole id={hit.id} matches={matches} /> : <Passage text={hit.excerpt} matches={matches} />}
      {hit.length > hit.excerpt.length && (
        <Button variant="quiet" aria-pressed={whole} onClick={() => setWhole(!whole)}>
          Read in full
        </Button>
      )}
    </li>
  );
}

function Hits({ query }: { query: string }) {
  const found = useRequest('workspace/epiphany/recall', { query, limit: HITS }, { keepPrevious: true });
  const matches = termsPattern(query);
  return (
    <Loaded query={found}>
      {({ results }) =>
        results.length === 0 ? (
          <p className="placeholder">No thread of this project has these words.</p>
        ) : (
          <ol className="stack" aria-label="Recalled">
            {results.map((hit) => (
              <Hit key={`${hit.id} ${hit.offset}`} hit={hit} matches={matches} />
            ))}
          </ol>
        )
      }
    </Loaded>
  );
}

export function Recall({ query: given }: { query?: string }) {
  const [text, setText] = useRemembered('recall', given);
  const query = useSettled(text).trim();
  return (
    <aside className="recall side-panel scroll stack" aria-label="Recall">
      <label className="input row">
        <History />
        <input
          aria-label="Recall from earlier threads"
          placeholder="Recall from earlier threads"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </label>
      {query ? (
        <Hits query={query} />
      ) : (
        <p className="faint">
          Searches all that this project’s threads said and saw, with tool output and what was compacted.
        </p>
      )}
    </aside>
  );
}
