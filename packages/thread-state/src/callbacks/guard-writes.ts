import { relative, resolve } from 'node:path';
import type { Callbacks, EpiphanyThreadState as State, ToolUse } from '@epiphany/protocol';
import { reportStaleWrites } from '@epiphany/state';
import { Protection } from '../checks/protection.js';
import { type LedgerHost, noteWrites } from '../writes/ledger.js';
import type { Recording, WriteTracker } from '../writes/write-tracker.js';
import { pathsInside, refusalOf } from './gate.js';

export interface GuardHost extends LedgerHost {
  root: string;
  /** The top of the worktree, where protected paths start. */
  top: string;
  /** The user runs the command, and may change what their own rules protect. */
  byUser?: boolean;
  turnId(state: State): string;
  /** Of the claims that are stale now, those that the turn did not make so itself. */
  staleClaims(shown: State): string[];
  /** With it, the files themselves say what a call changed. Without it, the call's effect does. */
  tracker?: WriteTracker;
}

/**
 * The gate and the ledger, for our own turns and for other agents' alike. They are two sets, since the user's approval
 * lies between them: nobody is asked about an edit that the gate refuses, and the wait is no part of the call.
 */
export function guardWrites(host: GuardHost): { gate: Callbacks; recorder: Callbacks } {
  const { log, root, tracker } = host;
  const recordings = new Map<ToolUse, { recording: Recording | undefined; shown: State | undefined }>();
  const enforced = async (): Promise<State | undefined> => {
    await log.catchUp();
    return log.view.state?.mode?.name === 'enforce' ? host.resolve(log.view.state) : undefined;
  };

  const protection = () => new Protection(log.view.state, host.top);

  const gate: Callbacks = {
    async beforeTool({ effect }) {
      if (effect?.type === 'edit' || effect?.type === 'command') await log.catchUp();
      // The sandbox stops a confined command, and the user is asked about one that leaves it.
      const isUnguarded =
        effect?.type === 'command' && effect.run.policy.type === 'dangerFullAccess' && !effect.escalation;
      const refusal =
        effect?.type === 'edit'
          ? protection().refusal(effect.paths, (file) => host.name(relative(root, file)))
          : isUnguarded && !host.byUser && (await protection().refusalOfCommand(effect.run));
      if (refusal) return { refusal };
      const shown = effect?.type === 'edit' ? await enforced() : undefined;
      return shown && effect?.type === 'edit'
        ? { refusal: refusalOf(shown, root, effect, host.staleClaims(shown), host.name) }
        : undefined;
    },
  };
  const recorder: Callbacks = {
    async beforeTool(use) {
      if (!use.effect || !tracker) return undefined;
      // A command's writes cannot be stopped, only reported.
      const shown = use.effect.type === 'command' || use.effect.type === 'attend' ? await enforced() : undefined;
      recordings.set(use, { shown, recording: await tracker.begin(use.effect) });
      return undefined;
    },
    async afterTool(use, outcome) {
      const { state } = log.view;
      if (!tracker && state && outcome.ok && use.effect?.type === 'edit') {
        const known = use.effect.files.flatMap(({ path, change }) =>
          pathsInside(root, [path]).map((inside) => ({ path: inside, change })),
        );
        return noteWrites(host, { turnId: host.turnId(state), known });
      }
      const { recording, shown } = recordings.get(use) ?? {};
      recordings.delete(use);
      const { notes = [], changedPaths = [] } = (await recording?.()) ?? {};
      const reports = shown ? reportStaleWrites(shown, changedPaths, host.staleClaims(shown), host.name) : [];
      for (const report of reports) host.warn(report);
      const output = (outcome.ok && outcome.result.ended?.output) || '';
      const broken = protection()
        .rulesOver(changedPaths.map((path) => resolve(root, path)))
        .map(({ description }) => `This changed what the user's rule ${JSON.stringify(description)} protects.`);
      return [...notes, ...reports, ...protection().explain(output), ...broken];
    },
  };
  return { gate, recorder };
}
