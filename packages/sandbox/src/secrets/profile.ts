import { randomUUID } from 'node:crypto';
import type { Command, CommandOptions } from '../command-types.js';
import { commandEnvironment } from '../environment.js';
import { secretsAmong } from './variables.js';

const TIMEOUT_MS = 10_000;
const MAX_BYTES = 1024 * 1024;

/**
 * A shell profile sets variables after we have chosen them. So the profile is run once by itself, under the same
 * policy, to learn what the command must first unset. Returns the command's text with that in front.
 */
export async function undoingProfile(
  options: CommandOptions,
  start: (options: CommandOptions) => Promise<Command>,
): Promise<string> {
  const mark = randomUUID();
  const command = `/bin/sh -c 'PATH=/usr/bin:/bin:$PATH; printf ${mark}; env -0 | od -An -v -tx1; printf ${mark}'`;
  const probe = await start({ ...options, command, tty: false, raw: false, masks: undefined, onOutput: undefined });
  const timer = setTimeout(() => void probe.kill(), TIMEOUT_MS);
  await probe.exited;
  clearTimeout(timer);
  await probe.kill();
  // In hex, since output is tidied as a terminal would show it.
  const listing = Buffer.from((probe.takeOutput(MAX_BYTES).split(mark)[1] ?? '').replace(/\s/g, ''), 'hex').toString();
  if (listing === '') throw new Error('The shell profile did not run to its end. Run the command without login.');
  const variables: Record<string, string> = {};
  for (const [, name = '', value = ''] of listing.matchAll(/(?<=^|\0)([A-Za-z_]\w*)=([^\0]*)/g))
    variables[name] = value;

  const named = [...(options.hiddenEnv ?? []), ...(options.secretEnv ?? [])];
  options.masks?.add([...secretsAmong(variables), ...named.map((name) => ({ name, value: variables[name] ?? '' }))]);
  // The user asked for the profile's own variables, whatever is inherited.
  const environment = { ...options.environment, inherit: 'all' as const, includeOnly: [] };
  const { env } = commandEnvironment(
    variables,
    { ...options, environment },
    options.policy.type !== 'dangerFullAccess',
  );
  const unwanted = Object.keys(variables).filter((name) => !Object.hasOwn(env, name));
  return unwanted.length > 0 ? `unset ${unwanted.join(' ')} 2>/dev/null; ${options.command}` : options.command;
}
