import { Square } from 'lucide-react';
import { useProvided } from '../data/scope.js';
import { useAction } from '../data/use-action.js';
import { useRequest } from '../data/use-query.js';
import { ThreadContext } from '../data/use-thread.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { running, StatusIcon } from '../ui/status.js';

function RunningCommand({ threadId, processId, command }: { threadId: string; processId: string; command: string }) {
  const { run, busy, error } = useAction();
  const stop = (): void =>
    run((client) => client.request('thread/backgroundTerminals/terminate', { threadId, processId }));
  return (
    <li>
      <div className="row">
        <StatusIcon {...running} />
        <code className="grow truncate" title={command}>
          {command}
        </code>
        <Button variant="quiet" icon={Square} busy={busy} onClick={stop}>
          Stop
        </Button>
      </div>
      <Failure error={error} />
    </li>
  );
}

/** The commands that have outlived their turns, however far up those are. */
export function RunningCommands({ threadId }: { threadId: string }) {
  const { turns } = useProvided(ThreadContext).transcript;
  const open = turns.flatMap(({ items, status }) =>
    items.flatMap((item) =>
      item.type === 'commandExecution' && item.status === 'inProgress' ? `${item.id} ${status}` : [],
    ),
  );
  const { data } = useRequest(
    'thread/backgroundTerminals/list',
    { threadId },
    { refreshOn: open.join(), everyMs: 3000 },
  );
  const last = turns.at(-1);
  const ofRunningTurn = new Set(last?.status === 'inProgress' ? last.items.map(({ id }) => id) : []);
  const commands = data?.data.filter(({ itemId }) => !ofRunningTurn.has(itemId)) ?? [];
  return (
    commands.length > 0 && (
      <ul className="running-commands card divided" aria-label="Running commands">
        {commands.map(({ processId, command }) => (
          <RunningCommand key={processId} {...{ threadId, processId, command }} />
        ))}
      </ul>
    )
  );
}
