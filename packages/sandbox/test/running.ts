import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { type CommandOptions, sandboxStatus, startCommand } from '../src/index.js';

export const FULL_ACCESS = { type: 'dangerFullAccess' } as const;
export const READ_ONLY = { type: 'readOnly', networkAccess: false } as const;
export const WORKSPACE_WRITE = {
  type: 'workspaceWrite' as const,
  writableRoots: [] as string[],
  networkAccess: false,
  excludeTmpdirEnvVar: false,
  excludeSlashTmp: false,
};

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 30_000, interval: 10 });

export async function start(workspace: string, command: string, options: Partial<CommandOptions> = {}) {
  const running = await startCommand({ command, workspace, cwd: workspace, policy: WORKSPACE_WRITE, ...options });
  onTestFinished(() => running.kill());
  let heard = '';
  return { running, heard: () => (heard += running.takeOutput(100_000)) };
}

export async function run(workspace: string, command: string, options: Partial<CommandOptions> = {}) {
  const { running, heard } = await start(workspace, command, options);
  return { exitCode: await running.exited, output: heard() };
}

/** Whether this machine tells what a command under the policy wrote. */
export async function isWatched(policy: CommandOptions['policy']): Promise<boolean> {
  if (policy.type !== 'dangerFullAccess' && !(await sandboxStatus()).available) return false;
  const command = await startCommand({ command: ':', workspace: '/', cwd: '/', policy });
  await command.exited;
  return command.written() !== undefined;
}

export const NODE = `'${process.execPath}'`;

/** Runs a command from a process of its own, which stands in for the server. */
export function startHost(options: Partial<CommandOptions>, env: NodeJS.ProcessEnv = {}) {
  const program = fileURLToPath(new URL('programs/host.ts', import.meta.url));
  const args = ['--import', 'tsx', '--conditions=epiphany-source', program, JSON.stringify(options)];
  const host = spawn(process.execPath, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void host.kill('SIGKILL'));
  const report = async () => JSON.parse(Buffer.concat(await host.stdout.toArray()).toString());
  return { host, report };
}

export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // An orphan stays a zombie where nothing reaps it, as in many containers.
    return process.platform !== 'linux' || !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
