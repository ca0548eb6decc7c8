import type { AppServerClient, Result, Thread } from '@epiphany/app-server-protocol';
import type { EpiphanyThreadState } from '@epiphany/protocol';
import { createContext, use, type Context } from 'react';

export type Workspace = Result<'workspace/epiphany/read'>;
export type RunningCheck = Result<'thread/epiphany/follow'>['runningChecks'][number];

/** What the views show: one thread or, with none, the workspace and its map. */
export interface Scope {
  workspace: Workspace;
  thread?: Thread;
  state?: EpiphanyThreadState;
  /** Another process runs the thread's turns. */
  held?: boolean;
  /** The server is there to be asked. */
  live: boolean;
  runningChecks: RunningCheck[];
  lastTurnId?: string;
  runningTurnId?: string;
}

export const ClientContext = createContext<AppServerClient | undefined>(undefined);
export const ScopeContext = createContext<Scope | undefined>(undefined);

export function useProvided<T>(context: Context<T | undefined>): T {
  const value = use(context);
  if (value === undefined) throw new Error('A component was rendered outside its provider.');
  return value;
}

export const useClient = (): AppServerClient => useProvided(ClientContext);
export const useScope = (): Scope => useProvided(ScopeContext);

/** The folder that the thread's paths lie in: for a specialist, its copy. */
export function useThreadFolder(): string {
  const { workspace, thread } = useScope();
  return thread?.parentThreadId ? thread.cwd : workspace.cwd;
}
