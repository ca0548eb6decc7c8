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
  const { architecture, dataflow } = workspace.map?.graphs ?? {};
  const hasNodes = Boolean(architecture?.nodes?.length || dataflow?.nodes?.length);
  if (hasNodes && thread) {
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

  const draft = async (client: AppServerClient): Promise<void> => {
    const { map } = await client.request('workspace/epiphany/init', {});
    if (workspace.map && !map.graphs?.architecture?.nodes?.length)
      throw new Error('There are still no source files to draft it from.');
    navigate({ view: 'map' });
  };
  const action = (
    <>
      <Button variant="primary" busy={busy} onClick={() => run(draft)}>
        {workspace.map ? 'Draft it again' : 'Draft a map'}
      </Button>
      <Failure error={error} />
    </>
  );
  if (workspace.map) {
    return (
      <EmptyState icon={Waypoints} title="The map is empty" action={action}>
        Draft it again once the workspace has source files, or add nodes to <code>.epiphany/map.json</code>.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Waypoints} title="This workspace has no map yet" action={action}>
      Epiphany can draft one from the folders and imports, with no model. It is saved as <code>.epiphany/map.json</code>
      , for you to edit and commit.
    </EmptyState>
  );
}
