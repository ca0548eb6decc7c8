import { relative } from 'node:path';
import { noteWords } from '@epiphany/context';
import type { Harness } from '@epiphany/core';
import { type AgentTask, clip, type FileChange, isAtWork, isUnfinished } from '@epiphany/protocol';
import { surviving } from '@epiphany/rollout';
import { fileChangesOf, recordedCalls, type Thread } from '@epiphany/thread-state';
import { changeOf, isFolderDelta, netDeltas } from '@epiphany/workspace';
import { Copy } from './copy/copy.js';

const MAX_LISTED = 30;
const LETTERS = { added: 'A', modified: 'M', deleted: 'D' };

/** What a task has landed, or what its copy holds now. */
export async function changesOf(harness: Harness, parent: Thread, task: AgentTask): Promise<FileChange[]> {
  const copy = task.started && !task.writing && isAtWork(task) ? Copy.at(harness, task.copy) : undefined;
  const files = copy ? (await copy.work(await harness.records(task.id), { peek: true })).changes : task.files;
  return fileChangesOf(parent.workspace, files ?? []);
}

export function diffText(changes: readonly FileChange[], cwd: string, length: number): string {
  const signed = (text: string, sign: string): string => text.replace(/^(?=.|\n)/gm, sign);
  const files = changes.map(({ path, kind: { type }, diff }) => {
    const body = type === 'update' ? diff : type === 'add' ? signed(diff, '+') : '';
    return `--- ${relative(cwd, path)} (${type})\n${body}`.trimEnd();
  });
  return clip(files.join('\n'), length);
}

/** What the thread's latest turn that changed files did to them. */
export async function latestChanges(parent: Thread): Promise<{ turnId: string | undefined; changes: FileChange[] }> {
  const calls = await recordedCalls(parent.workspace, surviving(parent.log.rollout.readAll()).records);
  const work = calls.map(({ turnId, changes }) => ({
    turnId,
    changes: changes.filter((delta) => !delta.ignored && !delta.uncertain && !isFolderDelta(delta)),
  }));
  const turnId = work.findLast(({ changes }) => changes.length > 0)?.turnId;
  const deltas = netDeltas(work.flatMap((call) => (call.turnId === turnId ? call.changes : [])));
  return { turnId, changes: await fileChangesOf(parent.workspace, deltas) };
}

export const headline = ({ name, role, status, reason }: AgentTask): string =>
  `${name} (${role}): ${status}.${reason ? ` ${reason}` : ''}`;

const listed = (label: string, entries: readonly string[]): string | false =>
  entries.length > 0 &&
  `${label}: ${entries.slice(0, MAX_LISTED).join('; ')}${entries.length > MAX_LISTED ? `; and ${entries.length - MAX_LISTED} more` : ''}`;

/** What the parent's model hears of a task, in about `length` characters. */
export async function reportOf(parent: Thread, task: AgentTask, length: number): Promise<string> {
  if (isAtWork(task)) return `## ${headline(task)}`;
  const { name, answer, files = [], checks = [] } = task;
  const { workspace, cwd, view } = parent;
  const byIt = <R extends Record<string, unknown>>(records: R[] = []): R[] =>
    records.filter(({ author }) => author === name);
  const diff = diffText(await fileChangesOf(workspace, files), cwd, Math.floor(length / 2));
  const parts = [
    `## ${headline(task)}`,
    isUnfinished(task) &&
      `${task.copy ? 'Its work is kept in its copy, and is not in the workspace. ' : ''}send_message makes it go on.`,
    answer && `Its answer:\n${clip(answer, Math.floor(length / 2)).replace(/^/gm, '> ')}`,
    listed(
      'Checks on the merged result',
      checks.map(({ command, exit_code }) => `${command} (exit ${exit_code})`),
    ),
    listed(
      'Its evidence',
      byIt(view.state?.recent_evidence).map(
        ({ id, status, command, summary }) => `${id} ${status} ${JSON.stringify(clip(command ?? summary, 100))}`,
      ),
    ),
    listed(
      'Its observations',
      byIt(view.state?.observations).map(({ id, summary }) => `${id} ${JSON.stringify(clip(summary, 200))}`),
    ),
    listed(
      'Its notes',
      parent.project.memory.notes.flatMap((note) =>
        note.specialist === name && note.thread_id === parent.id ? noteWords(note, 300) : [],
      ),
    ),
    listed(
      'Files',
      files.map((delta) => `${LETTERS[changeOf(delta)]} ${workspace.nameOf(delta.path, cwd)}`),
    ),
    diff,
  ];
  return parts.filter(Boolean).join('\n');
}
