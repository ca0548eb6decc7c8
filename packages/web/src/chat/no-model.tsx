import { Plug } from 'lucide-react';
import { useQuery } from '../data/use-query.js';
import { EmptyState } from '../ui/empty-state.js';

/** Why no turn could start. While that is so it looks again, since the config is mended in another window. */
export function useModelError(known: string | null): string | null {
  const { data } = useQuery(
    String(known),
    async (client) => ({ error: known && (await client.request('workspace/epiphany/read', {})).modelError }),
    { everyMs: known ? 3000 : undefined },
  );
  return data ? data.error : known;
}

export function NoModel({ cause }: { cause: string }) {
  return (
    <EmptyState icon={Plug} title="The chat cannot start">
      {cause}
      {'\n\n'}
      After setting a variable, start <code>epiphany ui</code> again. The map, the rules and the search work without a
      model.
    </EmptyState>
  );
}
