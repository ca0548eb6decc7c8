import { type AppServerClient, isDisconnection } from '@epiphany/app-server-protocol';
import { type CodeRef, messageOf } from '@epiphany/protocol';
import { Anchor } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { type Freshness, freshnessOf } from '../data/records.js';
import { useScope } from '../data/scope.js';
import { useAction } from '../data/use-action.js';
import { useQuery } from '../data/use-query.js';
import { Button } from '../ui/button.js';
import { Callout, Failure } from '../ui/callout.js';
import { Paged } from '../ui/paged.js';
import { AnchoredCode, type Code } from './anchored-code.js';

/** A diff that has changed counts as seen once it has stood for this long. */
const READING_MS = 1500;

const explanations = {
  unanchored: 'Not anchored yet, so an edit of this code would go unnoticed.',
  stale: 'The code has changed. Reanchor if this still holds.',
  missing: 'Some of the code that this describes is not there.',
};

const readCode = (client: AppServerClient, refs: CodeRef[]): Promise<(Code | string)[]> =>
  Promise.all(
    refs.map((ref) =>
      client.request('workspace/epiphany/code', { ref }).catch((error: unknown) => {
        if (isDisconnection(error)) throw error;
        return messageOf(error);
      }),
    ),
  );

const textsOf = (codes: (Code | string)[]): string =>
  JSON.stringify(codes.map((code) => (typeof code === 'string' ? null : code.now)));

/** A record's code, with what changed under it and the means to accept that. `about` picks samples of a folder. */
export function Anchors({ record, about }: { record: { id: string; code_refs?: CodeRef[] }; about?: string }) {
  const { thread } = useScope();
  const { run, busy, error } = useAction();
  const refs = record.code_refs ?? [];
  const freshness = freshnessOf(record);
  // A further edit to such code leaves the state as it is, so no notification tells of it.
  const everyMs = freshness === 'fresh' ? undefined : 2000;
  const code = useQuery(JSON.stringify(refs), (client) => readCode(client, refs), { everyMs, keepPrevious: true });

  const shown = code.data && !code.pending ? textsOf(code.data) : undefined;
  const seen = useRef<{ freshness: Freshness; texts: string }>(undefined);
  const [changedAgain, setChangedAgain] = useState(false);
  useEffect(() => {
    if (shown === undefined) return undefined;
    // What comes with the button was there before it could be clicked.
    if (seen.current?.freshness !== freshness) seen.current = { freshness, texts: shown };
    const timer = setTimeout(() => (seen.current = { freshness, texts: shown }), READING_MS);
    return () => clearTimeout(timer);
  }, [shown, freshness]);

  const reanchor = async (client: AppServerClient): Promise<void> => {
    const now = textsOf(await readCode(client, refs));
    const isUnseen = now !== seen.current?.texts;
    setChangedAgain(isUnseen);
    seen.current = { freshness, texts: now };
    if (isUnseen) return code.reload();
    const ids = [record.id];
    if (thread) await client.request('thread/epiphany/update', { threadId: thread.id, patch: { reanchor: ids } });
    else await client.request('workspace/epiphany/reanchor', { ids });
  };
  const lastStale = refs.findLastIndex((ref) => ref.freshness === 'stale');
  const action = (lastStale >= 0 || freshness === 'unanchored') && (
    <Button icon={Anchor} busy={busy} disabled={shown === undefined} onClick={() => run(reanchor)}>
      {lastStale >= 0 ? 'Reanchor' : 'Anchor'}
    </Button>
  );
  return (
    <div className="stack">
      {freshness !== 'fresh' && (
        <Callout tone={freshness === 'unanchored' ? 'neutral' : 'warn'} action={action}>
          {changedAgain
            ? 'The code has just changed again, so nothing was accepted. Read it below first.'
            : explanations[freshness]}
        </Callout>
      )}
      <Failure error={error} />
      <Paged items={refs} pageSize={5} least={lastStale + 1} className="stack">
        {(ref, index) => (
          <AnchoredCode key={index} codeRef={ref} code={code.data?.[index]} about={index === 0 ? about : undefined} />
        )}
      </Paged>
    </div>
  );
}
