import { Home, readThread, ThreadList, ThreadStore, turnsOf } from '@epiphany/rollout';
import { makeFolder } from '@epiphany/test-kit';
import { transcriptOf, uuid } from '@epiphany/test-kit/codex';
import { importCodex } from '../src/index.js';

/** Imports a home of Codex's with these files, and reads what was stored. */
export async function importing(files) {
  const [from, home] = [makeFolder(files), makeFolder()];
  const store = new ThreadStore(new Home(home));
  const read = (threadId = uuid(1)) => readThread(store.read(store.get(threadId).path));
  const turns = (threadId) => turnsOf(read(threadId).records, false);
  const again = () => importCodex(from, { home });
  return {
    from,
    home,
    again,
    read,
    turns,
    report: await again(),
    list: ({ archived = false } = {}) => new ThreadList(new Home(home), store).list(archived),
    items: () => turns().flatMap(({ items }) => items),
    transcript: (threadId) => transcriptOf(turns(threadId)),
  };
}
