import { describeFields, type TimelineEntry } from '@epiphany/protocol';
import { Anchor, Minus, Pencil, Plus } from 'lucide-react';
import { useQuery } from '../data/use-query.js';
import { Disclosure } from '../ui/disclosure.js';
import { Loaded } from '../ui/loading.js';
import { Paged } from '../ui/paged.js';
import { StatusIcon, type Status } from '../ui/status.js';
import { humanise } from '../ui/wording.js';
import { stateChanges, type StateChange } from './state-changes.js';
import { authors } from './steps.js';

const OPEN_REVISIONS = 4;

const verbs: Record<StateChange['verb'], Status> = {
  added: { label: 'Added', icon: Plus, tone: 'good' },
  removed: { label: 'Removed', icon: Minus, tone: 'bad' },
  changed: { label: 'Changed', icon: Pencil, tone: 'neutral' },
  reanchored: { label: 'Reanchored', icon: Anchor, tone: 'accent' },
};

function Change({ change: { verb, kind, name, fields } }: { change: StateChange }) {
  return (
    <li className="state-change">
      <StatusIcon {...verbs[verb]} />
      <span className="soft">{kind}</span>
      <div>
        {name && (
          <p className="prose">
            {name}
            {verb === 'reanchored' && <span className="faint"> reanchored</span>}
          </p>
        )}
        {fields.map(({ field, before, after }) => (
          <p key={field} className="prose">
            {field !== 'text' && <span className="faint">{humanise(field)} </span>}
            {before && <del>{before}</del>}
            {before && after && <span className="faint"> → </span>}
            {after && <ins>{after}</ins>}
          </p>
        ))}
      </div>
    </li>
  );
}

function Changes({ threadId, revision }: { threadId: string; revision: number }) {
  const changes = useQuery(`${threadId} ${revision}`, async (client) => {
    const read = async (at: number) =>
      at < 0 ? null : (await client.request('thread/epiphany/read', { threadId, revision: at })).epiphanyState;
    return stateChanges(...(await Promise.all([read(revision - 1), read(revision)])));
  });
  return (
    <Loaded query={changes}>
      {(list) =>
        list.length === 0 ? (
          <p className="state-changes faint">Only the harness’s bookkeeping changed.</p>
        ) : (
          <Paged items={list} pageSize={12} className="state-changes stack">
            {(change, index) => <Change key={index} change={change} />}
          </Paged>
        )
      }
    </Loaded>
  );
}

export function Revisions({ threadId, revisions }: { threadId: string; revisions: TimelineEntry['revisions'] }) {
  return (
    <Paged items={revisions} pageSize={20} className="stack">
      {({ revision, source, changedFields }, index) => {
        const summary = (
          <>
            <strong>Revision {revision}</strong>
            <span className="soft">by {authors[source]}</span>
            <span className="fields faint grow truncate">{humanise(describeFields(changedFields))}</span>
          </>
        );
        return (
          <li key={revision}>
            <Disclosure className="card" summary={summary} openByDefault={index < OPEN_REVISIONS}>
              <Changes threadId={threadId} revision={revision} />
            </Disclosure>
          </li>
        );
      }}
    </Paged>
  );
}
