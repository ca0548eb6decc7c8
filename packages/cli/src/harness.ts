import { Harness } from '@epiphany/core';
import type { Workspace } from '@epiphany/thread-state';
import { showProgress } from './terminal/output.js';

// For what the protocol does not give, or what needs no thread.

export async function withHarness<T>(work: (harness: Harness) => Promise<T>, overrides: string[] = []): Promise<T> {
  const harness = new Harness({ overrides });
  try {
    return await work(harness);
  } finally {
    await harness.close();
  }
}

/** This folder's code. A terminal sees the progress of its indexing. */
export function workspaceHere(harness: Harness): Workspace {
  const workspace = harness.workspace(process.cwd());
  workspace.onIndexProgress = ({ done, total }) => showProgress(`Indexing ${done} of ${total} files…`);
  return workspace;
}
