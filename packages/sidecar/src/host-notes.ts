import { hash } from 'node:crypto';
import { resolve } from 'node:path';
import { type Effect, fieldOf } from '@epiphany/protocol';
import { bookkeeping } from '@epiphany/rollout';
import { followWork } from '@epiphany/state';
import { filesSeenBy, ModelPaths, nodesOn, notesOn, remind, sightingOfCommand } from '@epiphany/thread-state';
import { realPath } from '@epiphany/workspace';
import type { HookContext } from './hook-context.js';
import { type HostEvent, outputOf } from './host-event.js';
import { projectOf } from './shown.js';
import { toldNotes } from './told.js';

function sightingOf(event: HostEvent, effect: Effect | undefined): ReturnType<typeof sightingOfCommand> {
  if (effect?.type === 'edit') return { paths: effect.paths };
  const output = outputOf(event);
  if (effect?.type === 'command') return sightingOfCommand(effect.run, output);
  const named = [fieldOf(event.tool_input, 'file_path'), fieldOf(event.tool_response, 'filenames')].flat();
  const paths = named.flatMap((path) => (typeof path === 'string' ? realPath(resolve(event.cwd, path)) : []));
  if (event.tool_name !== 'Grep') return { paths, output };
  // The hits of a search in one file do not name it.
  const searched = fieldOf(event.tool_input, 'path');
  const own = typeof searched === 'string' && fieldOf(event.tool_response, 'content') ? `${searched}:\n` : '';
  return { paths: [...paths, ...filesSeenBy('grep', event.cwd, own + output)], output };
}

/** The notes and purposes on the code that a host's tool has met, and that its model has not been given. */
export async function remindHost(
  { event, home, root, log }: HookContext,
  effect: Effect | undefined,
): Promise<string[]> {
  const [sighting, { state }] = [sightingOf(event, effect), log.view];
  if (!state || sighting.paths.length === 0) return [];
  const [project, cwd] = [projectOf(home, root), realPath(event.cwd)];
  const { nodeIds, reminders } = await nodesOn(project.workspace, state, sighting, new ModelPaths(root, cwd));
  if (nodeIds.length > 0 && event.tool_name !== 'Grep')
    await log.transact((view) => bookkeeping(view, (before) => followWork(before, nodeIds)));

  const [cache, agent] = [toldNotes(home, event.session_id), event.agent_id ?? ''];
  const all = cache.read() ?? {};
  const told = Object.hasOwn(all, agent) ? (all[agent] ?? []) : [];
  const digestOf = (key: string): string => hash('sha256', key).slice(0, 12);
  const { text, keys } = remind([...(await notesOn(project, sighting, cwd)), ...reminders], (key) =>
    told.includes(digestOf(key)),
  );
  if (keys.length > 0) cache.write({ ...all, [agent]: [...told, ...keys.map(digestOf)] });
  return text;
}
