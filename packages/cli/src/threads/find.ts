import type { AppServerClient, Params, Thread } from '@epiphany/app-server-protocol';
import { EpiphanyError } from '@epiphany/protocol';
import { dotted } from '../format/layout.js';
import { printNote } from '../terminal/output.js';
import { collectPages } from './pages.js';

/** As a THREAD argument, the thread that other agents share. */
const WORKSPACE = 'workspace';

/** The latest first. */
export const listThreads = (client: AppServerClient, filter: Params<'thread/list'>, limit: number): Promise<Thread[]> =>
  collectPages((page) => client.request('thread/list', { ...filter, ...page, sortKey: 'updated_at' }), limit);

/** A folder's threads or, if it has none, those of the rest of its worktree. */
export async function listNearest(
  client: AppServerClient,
  filter: Params<'thread/list'>,
  limit: number,
): Promise<Thread[]> {
  const own = await listThreads(client, filter, limit);
  return own.length > 0 ? own : listThreads(client, { ...filter, wholeWorktree: true }, limit);
}

/** Says where a thread works, if that is not here. */
export function noteFolder({ cwd }: Pick<Thread, 'cwd'>): void {
  if (cwd !== process.cwd()) printNote(`The thread works in ${cwd}, and paths are from there.`);
}

const isShared = (source: Thread['source']): boolean =>
  typeof source === 'object' && 'custom' in source && source.custom === WORKSPACE;

export function titleOf({ name, preview, source }: Thread): string {
  if (isShared(source)) return name ?? '(the workspace thread)';
  return name ?? (preview || '(no turn yet)');
}

/** What tells a thread from another with the same title. */
export const markOf = ({ forkedFromId, source }: Thread): string =>
  dotted(forkedFromId && 'fork', source === 'exec' && 'exec');

/** The nearest latest thread that a person worked in, which a one-off `exec` or another agent's is not. */
export async function latestChat(client: AppServerClient): Promise<string | undefined> {
  const threads = await listNearest(client, { cwd: process.cwd(), sourceKinds: ['cli'] }, 2);
  return threads.find(({ source }) => !isShared(source))?.id;
}

export const namedThread = async (client: AppServerClient, name: string): Promise<string> =>
  name === WORKSPACE ? (await client.request('workspace/epiphany/thread', {})).threadId : name;

/** The id that a THREAD argument stands for: with none, that of this folder's latest thread. */
export async function findThread(client: AppServerClient, name?: string): Promise<string | undefined> {
  if (name !== undefined) return namedThread(client, name);
  return (await listThreads(client, { cwd: process.cwd() }, 1))[0]?.id;
}

export function noThread(): never {
  const advice = 'Start one with `epiphany` or `epiphany update`, or name one from `epiphany threads --all`.';
  throw new EpiphanyError('threadNotFound', `${process.cwd()} has no thread. ${advice}`);
}

/** As `findThread`, but in a folder with no thread it takes the worktree's latest. */
export async function requireThread(client: AppServerClient, name?: string): Promise<string> {
  if (name !== undefined) return namedThread(client, name);
  const [latest = noThread()] = await listNearest(client, { cwd: process.cwd() }, 1);
  noteFolder(latest);
  return latest.id;
}
