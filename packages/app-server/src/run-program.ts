import type { Harness } from '@epiphany/core';
import { EpiphanyError, type SandboxPolicy, shellWord } from '@epiphany/protocol';
import { startCommand } from '@epiphany/sandbox';
import { environmentRules, hidingOf } from '@epiphany/settings';

const MAX_TIMEOUT_MS = 30_000;
const MAX_OUTPUT_BYTES = 2 * 1024 * 1024;

export interface Program {
  argv: string[];
  cwd: string;
  /** Null unsets a variable. */
  env?: Record<string, string | null> | null;
  policy: SandboxPolicy;
  timeoutMs?: number | null;
}

/** Runs a short program for a client, outside any thread: `git diff`, say. */
export async function runProgram(
  harness: Harness,
  { argv, cwd, env, policy, timeoutMs }: Program,
): Promise<{ exitCode: number; stdout: string; stderr: string }> {
  const variables = Object.entries(env ?? {}).map(([name, value]) =>
    value === null ? `unset ${shellWord(name)}` : `export ${shellWord(`${name}=${value}`)}`,
  );
  const config = harness.config.loadIn(cwd);
  const running = await startCommand({
    command: [...variables, `exec ${argv.map(shellWord).join(' ')}`].join('; '),
    raw: true,
    cwd,
    workspace: cwd,
    policy,
    ...environmentRules(config),
    ...hidingOf(config, cwd),
    masks: harness.workspace(cwd).masks.refresh(),
    protectedPaths: [harness.home.root],
  });
  const limitMs = Math.min(timeoutMs ?? MAX_TIMEOUT_MS, MAX_TIMEOUT_MS);
  let timer: NodeJS.Timeout | undefined;
  const timedOut = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), limitMs)));
  const exitCode = await Promise.race([running.exited, timedOut]);
  clearTimeout(timer);
  await running.kill();
  if (exitCode === undefined) throw new EpiphanyError('limitExceeded', `${argv[0]} did not end within ${limitMs} ms.`);
  return { exitCode, stdout: running.takeOutput(MAX_OUTPUT_BYTES), stderr: running.takeErrors(MAX_OUTPUT_BYTES) };
}
