import type { AppServerClient } from '@epiphany/app-server-protocol';
import { FileWarning, Waypoints } from 'lucide-react';
import { Link, navigate } from '../app/navigation.js';
import { useScope } from '../data/scope.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { EmptyState } from '../ui/empty-state.js';

export function NoMap() {
  const { workspace, thread } = useScope();
  const { run, busy, error } = useAction();
  if (workspace.mapError) {
    return (
      <EmptyState icon={FileWarning} title="The workspace’s map does not load">
        {workspace.mapError}
      </EmptyState>
    );
  }
  if (workspace.map && thread) {
    const open = (
      <Link className="button" to={{ view: 'map' }}>
        Open the workspace’s map
      </Link>
    );
    return (
      <EmptyState icon={Waypoints} title="This thread has no map" action={open}>
        The model can add to it as it works. A new thread starts from the workspace’s map.
      </EmptyState>
    );
  }
  if (workspace.map) {
    return (
      <EmptyState icon={Waypoints} title="The map is empty">
        Add nodes to <code>.epiphany/map.json</code>, and they appear here.
      </EmptyState>
    );
  }

  const draft = async (client: AppServerClient): Promise<void> => {
    await client.request('workspace/epiphany/init', {});
    navigate({ view: 'map' });
  };
  const action = (
    <>
      <Button variant="primary" busy={busy} onClick={() => run(draft)}>
        Draft a map
      </Button>
      <Failure error={error} />
    </>
  );
  return (
    <EmptyState icon={Waypoints} title="This workspace has no map yet" action={action}>
      Epiphany can draft one from the folders and imports, with no model. It is saved as <code>.epiphany/map.json</code>
      , for you to edit and commit.
    </EmptyState>
  );
}
