import type { ThreadLog } from '@epiphany/rollout';
import { isCheckTrusted } from '@epiphany/settings';
import { ruleChecks } from '@epiphany/state';
import { checksOfMap, mergeBase } from '../workspace/map.js';
import type { Workspace } from '../workspace/workspace.js';

export const UNTRUSTED = "it is the map's, and needs `epiphany trust`";

/** The rules' checks that came with the map, and that the user has neither trusted nor pinned. They never run unasked. */
export function untrustedChecks({ log, workspace }: { log: ThreadLog; workspace: Workspace }): string[] {
  const open = [...ruleChecks(log.view.state)].flatMap(([command, rules]) =>
    rules.some(({ scope }) => scope === 'project') || isCheckTrusted(workspace.home.root, workspace.root, command)
      ? []
      : command,
  );
  if (open.length === 0) return [];
  // The map as the thread took it in: the file may since have become another branch's.
  const taken = checksOfMap(mergeBase(log.rollout.readAll()));
  return open.filter((command) => taken.includes(command));
}
