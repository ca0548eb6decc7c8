import { Link } from '../app/navigation.js';
import { Callout } from '../ui/callout.js';

export function ForkNotice({ parentId }: { parentId: string }) {
  const parent = (
    <Link className="button" to={{ threadId: parentId, view: 'chat' }}>
      Open the original
    </Link>
  );
  return (
    <div className="banners">
      <Callout tone="neutral" action={parent}>
        This is a fork. It has its own conversation and state, but shares its files with the original.
      </Callout>
    </div>
  );
}
