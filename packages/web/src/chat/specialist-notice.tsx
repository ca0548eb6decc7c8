import { Link } from '../app/navigation.js';
import { Callout } from '../ui/callout.js';

/** Stands in for the composer: a specialist is run by its parent, which also gets its questions. */
export function SpecialistNotice({ parentId, name }: { parentId: string; name?: string }) {
  const board = (
    <Link className="button" to={{ threadId: parentId, view: 'agents', params: { task: name } }}>
      Open the board
    </Link>
  );
  return (
    <Callout tone="neutral" action={board}>
      This is a specialist’s thread. Steer it, stop it and answer its questions on the board.
    </Callout>
  );
}
