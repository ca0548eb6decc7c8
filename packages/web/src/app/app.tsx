import './app.css';
import { Unplug } from 'lucide-react';
import { useEffect } from 'react';
import type { Connection } from '../data/connection.js';
import { drafts } from '../data/drafts.js';
import { ClientContext } from '../data/scope.js';
import { listThreads } from '../data/threads.js';
import { useApprovals } from '../data/use-approvals.js';
import { useQuery } from '../data/use-query.js';
import { useWarnings } from '../data/use-warnings.js';
import { useWorkspace } from '../data/use-workspace.js';
import { EmptyState } from '../ui/empty-state.js';
import { Loaded, Loading } from '../ui/loading.js';
import { navigate, useRoute } from './navigation.js';
import { RESTART_HINT, Shell } from './shell.js';

/** `/` leads to the workspace's latest thread or, with none, to its map. */
function Landing({ cwd }: { cwd: string }) {
  const { data, pending } = useQuery('latest', (client) => listThreads(client, cwd, 1));
  useEffect(() => {
    if (!pending) navigate({ threadId: data?.data[0]?.id, view: 'map' }, 'replace');
  }, [data, pending]);
  return <Loading />;
}

function Connected({ connection }: { connection: Connection }) {
  const route = useRoute();
  const approvals = useApprovals();
  const warnings = useWarnings();
  const workspace = useWorkspace();
  const kept = useQuery('drafts', (client) => drafts.connect(client));
  if (kept.pending) return <Loading />;
  return (
    <Loaded query={workspace}>
      {(data) =>
        route ? (
          <Shell key={route.threadId} workspace={data} {...{ route, connection, approvals, warnings }} />
        ) : (
          <Landing cwd={data.cwd} />
        )
      }
    </Loaded>
  );
}

export function App({ connection }: { connection: Connection }) {
  if (connection.client) {
    return (
      <ClientContext value={connection.client}>
        <Connected connection={connection} />
      </ClientContext>
    );
  }
  if (connection.failures === 0) return <Loading>Connecting…</Loading>;
  return (
    <EmptyState icon={Unplug} title="Epiphany is not answering">
      The page keeps trying. {RESTART_HINT}
    </EmptyState>
  );
}
