import { type Command, InvalidArgumentError } from 'commander';

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const wholeNumber =
  (min: number, max = Number.POSITIVE_INFINITY) =>
  (text: string): number => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min}${Number.isFinite(max) ? ` to ${max}` : ' up'}.`);
  };

export const THREAD_HELP = 'a thread\'s id, or "workspace" (default: this folder\'s latest)';

/** The `-c key=value` options and `--profile`, wherever they stood. */
export function overridesOf(command: Command): string[] {
  const { config = [], profile } = command.optsWithGlobals<{ config?: string[]; profile?: string }>();
  return profile === undefined ? config : [...config, `profile=${JSON.stringify(profile)}`];
}

/** A thread goes on in its own folder, unless `-C` moves it. */
export const cwdForResume = (command: Command): string | undefined =>
  command.optsWithGlobals<{ cd?: string }>().cd === undefined ? undefined : process.cwd();
