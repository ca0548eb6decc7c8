import { hash } from 'node:crypto';
import type { RewindReport } from '@epiphany/protocol';
import type { Workspace } from '../workspace/workspace.js';
import type { FilePlan } from './plan-files.js';

/** Stands for all that a rewind takes away. */
export const planIdOf = (turnIds: readonly string[], { restore }: FilePlan): string =>
  hash('sha256', JSON.stringify([turnIds, restore])).slice(0, 24);

export function reportOf(
  { workspace, cwd }: { workspace: Workspace; cwd: string },
  plan: FilePlan,
  planId = planIdOf([], plan),
): RewindReport {
  const skipped = plan.skipped.map((skip) => ({ ...skip, path: workspace.nameOf(skip.path, cwd) }));
  return {
    restoredPaths: plan.restore.map(({ path }) => workspace.nameOf(path, cwd)),
    skippedPaths: skipped.map(({ path }) => path),
    skipReasons: Object.fromEntries(skipped.map(({ path, reason }) => [path, reason])),
    uncertainPaths: skipped.filter(({ uncertain }) => uncertain).map(({ path }) => path),
    warnings: [...plan.warnings, ...plan.advice],
    ...(plan.beyond && { beyondProject: plan.beyond }),
    complete: skipped.length + plan.warnings.length === 0,
    planId,
  };
}
