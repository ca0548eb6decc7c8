import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { dropRecallIndex, Memory } from '@epiphany/memory';
import { checkpointPath, Drafts, headerOf, storing, withIdleThread } from '@epiphany/rollout';
import { attempt, syncFolder } from '@epiphany/workspace';
import type { Stores } from './stores.js';

const digestsIn = (path: string): string[] =>
  attempt(() => readFileSync(path, 'latin1'))?.match(/\b[0-9a-f]{64}\b/g) ?? [];

/** Removes a thread that is not loaded, with the images and check outputs that no other has. Its notes are the project's. */
export async function deleteThread({ home, store, threads, blobs }: Stores, threadId: string): Promise<void> {
  store.get(threadId);
  await withIdleThread(home, threadId, async () => {
    const { path, archived } = store.get(threadId);
    const project = attempt(() => headerOf(store.read(path)[0]).meta.project);
    const own = new Set(digestsIn(path).filter((digest) => existsSync(blobs.path(digest))));
    storing(path, () => {
      rmSync(checkpointPath(home, threadId), { force: true });
      rmSync(path);
      syncFolder(dirname(path));
    });
    dropRecallIndex(home, threadId);
    new Drafts(home).forget(threadId);
    // The list's cache holds the start of its first request.
    threads.list(archived);
    for (const other of [...store.paths(false), ...store.paths(true)])
      if (own.size > 0) for (const digest of digestsIn(other)) own.delete(digest);
    for (const digest of own) rmSync(blobs.path(digest), { force: true });
    if (project) await new Memory(home, project).dropUndone(threadId);
  });
}
