import { resolve } from 'node:path';
import type {
  Method,
  Notification,
  NotificationMethod,
  ParsedParams,
  Result,
  Thread,
} from '@epiphany/app-server-protocol';
import type { Session } from '@epiphany/core';
import { EpiphanyError, PERMISSION_PRESETS, type SandboxMode } from '@epiphany/protocol';
import { checkFolder } from '@epiphany/settings';
import type { Workspace } from '@epiphany/thread-state';
import { realPath } from '@epiphany/workspace';
import type { Connection } from '../connection.js';
import type { Services } from '../services.js';

export type Call = Services & {
  connection: Connection;
  /** From now on, the client's notifications wait for this request's result. */
  resultFirst: () => void;
};

export type Handlers<Served extends Method> = {
  [M in Served]: (params: ParsedParams<M>, call: Call) => Result<M> | Promise<Result<M>>;
};

/** For what changes the list of threads, which every client may be showing. */
export function broadcast<N extends NotificationMethod>(
  { connections }: Call,
  method: N,
  params: Notification<N>,
): void {
  for (const client of connections) client.notify(method, params);
}

export const announce = (call: Call, thread: Thread): void =>
  broadcast(call, 'thread/started', { thread: { ...thread, turns: [] } });

/** Whoever starts work on a thread hears how it goes. */
export const joined = ({ live, connection }: Call, threadId: string): Session =>
  live.subscribe(connection, live.session(threadId));

/** The same, for what only a thread's own user may do. A specialist's turns and settings are its parent's. */
export function directed(call: Call, threadId: string): Session {
  const { agent } = call.live.session(threadId).view.meta;
  if (!agent) return joined(call, threadId);
  const advice = `Steer it from there, as with \`epiphany agents steer --thread ${agent.parent_id}\`.`;
  throw new EpiphanyError('invalidParams', `This is a specialist's thread, which its parent runs. ${advice}`);
}

/** The folder that a client names, or else the server's. */
export function folderOf({ cwd, confined, harness }: Call, named: string | null | undefined): string {
  const folder = checkFolder(resolve(cwd, named ?? '.'));
  if (!confined || [realPath(cwd), harness.workspace(cwd).root].includes(realPath(folder))) return folder;
  throw new EpiphanyError('invalidParams', `cwd: this server serves only ${cwd}.`);
}

export const workspaceOf = (call: Call, cwd: string | null | undefined): Workspace =>
  call.harness.workspace(folderOf(call, cwd));

export const PROFILES = new Map(PERMISSION_PRESETS.map(({ permissions, sandbox }) => [permissions, sandbox]));

/** Codex's clients may name a sandbox by a permission profile. */
export function sandboxOfProfile(profile: string | null | undefined): SandboxMode | undefined {
  if (!profile || PROFILES.has(profile)) return PROFILES.get(profile ?? '');
  throw new EpiphanyError('invalidParams', `permissions: expected one of ${[...PROFILES.keys()].join(', ')}.`);
}
