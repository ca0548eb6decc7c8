import { Plus } from 'lucide-react';
import type { ComponentProps } from 'react';
import { startThread } from '../data/threads.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { navigate } from './navigation.js';
import type { View } from './route.js';

export function StartThreadButton({ view, variant }: { view: View } & Pick<ComponentProps<typeof Button>, 'variant'>) {
  const { run, busy, error } = useAction();
  const start = (): void => run(async (client) => navigate({ threadId: await startThread(client), view }));
  return (
    <>
      <Button icon={Plus} variant={variant} busy={busy} onClick={start}>
        New thread
      </Button>
      <Failure error={error} />
    </>
  );
}
