import { dirname, relative } from 'node:path';
import { applyPlan, type PatchPlan, patchGrammar, planPatch, unifiedDiff } from '@epiphany/apply-patch';
import { EpiphanyError, type FileChange } from '@epiphany/protocol';
import { clip } from '@epiphany/protocol/internal';
import { v7 as newId } from 'uuid';
import * as z from 'zod';
import { refuseWrittenMasks } from '../secrets/refusals.js';
import type { TurnContext } from '../turn/turn-context.js';
import { isDiffable } from '../workspace/diffs.js';
import { parseArguments } from './arguments.js';
import { refusalOf } from './gate.js';
import { parametersOf, type Tool, type ToolResult, withNotes } from './tool.js';

const MAX_DIFF_LENGTH = 1024 * 1024;
const LETTERS = { add: 'A', delete: 'D', update: 'M' };

const shownChange = ({ path, kind, movePath, diff }: PatchPlan['changes'][number]): FileChange => ({
  path,
  kind: kind === 'update' ? { type: kind, move_path: movePath ?? null } : { type: kind },
  diff: clip(diff, MAX_DIFF_LENGTH),
});

/** Tells clients what all the turn's patches come to. */
function announceDiff(turn: TurnContext, plan: PatchPlan): void {
  const note = (path: string, before: Buffer | null, after: Buffer | null): void => {
    if ([before, after].some((bytes) => bytes && !isDiffable(bytes))) return;
    const first = turn.patched.get(path) ?? { before: before?.toString() ?? null };
    turn.patched.set(path, { before: first.before, after: after?.toString() ?? null });
  };
  for (const { path, movePath, before, after } of plan.changes) {
    note(path, before, movePath ? null : after);
    if (movePath) note(movePath, null, after);
  }
  const { root } = turn.session.workspace;
  const diffs = [...turn.patched].map(([path, { before, after }]) =>
    before === after ? '' : unifiedDiff(relative(root, path), before, after),
  );
  turn.emit({ type: 'diffUpdated', turnId: turn.id, diff: turn.session.masks.mask(diffs.join('')) });
}

export const patchFiles = async (turn: TurnContext, text: string, cwd: string): Promise<ToolResult> =>
  changeFiles(turn, await planPatch(text, cwd, turn.session.readGuard()));

/** Takes the plan of any edit tool through the gate and the approval, and applies it whole or not at all. */
export async function changeFiles(turn: TurnContext, plan: PatchPlan): Promise<ToolResult> {
  const { session } = turn;
  const { root } = session.workspace;
  const { masks } = session;
  const changes = plan.changes.map((change) => shownChange({ ...change, diff: masks.mask(change.diff) }));
  const item = { type: 'fileChange', id: newId(), changes } as const;
  turn.startItem({ ...item, status: 'inProgress' });
  let status: 'completed' | 'failed' | 'declined' = 'failed';
  try {
    refuseWrittenMasks(plan);
    const refusal = await refusalOf(turn, plan);
    if (refusal) throw new EpiphanyError('notApproved', refusal);
    await session.approvals.forPatch(plan.paths, item.id, turn.signal);
    const { notes } = await session.writes.edit(plan.paths, () => applyPlan(plan));
    status = 'completed';
    for (const note of plan.notes) session.warn(note);
    for (const path of plan.paths) turn.visitedFolders.add(dirname(path));
    const lines = plan.changes.map(
      ({ kind, path, movePath }) => `${LETTERS[kind]} ${relative(root, movePath ?? path)}`,
    );
    return { output: withNotes(`Applied.\n${lines.join('\n')}`, [...plan.notes, ...notes]) };
  } catch (error) {
    if (error instanceof EpiphanyError && error.code === 'notApproved') status = 'declined';
    throw error;
  } finally {
    await turn.completeItem({ ...item, status });
    if (status === 'completed') announceDiff(turn, plan);
  }
}

const input = z.object({ input: z.string().describe('The whole patch') });

export const applyPatchTool: Tool = {
  spec: {
    name: 'apply_patch',
    description: [
      'Add, change, move or delete files. The patch applies whole or not at all.',
      '*** Begin Patch',
      '*** Add File: new.txt',
      '+a line',
      '*** Update File: src/app.py',
      '@@ def greet():',
      '     a line of context',
      '-    the old line',
      '+    the new line',
      '*** Delete File: old.txt',
      '*** End Patch',
      'To rename, put "*** Move to: PATH" under the Update line. Give about three lines of context around each change.',
    ].join('\n'),
    parameters: parametersOf(input),
    freeform: { grammar: patchGrammar },
  },
  run(turn, call) {
    const isRaw = call.freeform || call.input.trimStart().startsWith('***');
    return patchFiles(turn, isRaw ? call.input : parseArguments(input, call.input).input, turn.session.workspace.root);
  },
};
