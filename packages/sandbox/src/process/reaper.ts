import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Writable } from 'node:stream';

/** Set in every command's environment, so that a process which leaves its group can still be found. */
export const MARK_NAME = `EPIPHANY_RUN_${randomBytes(8).toString('hex')}`;

/** Prints the pid of each process whose environment holds the text in `$mark`. */
const LIST_MARKED =
  process.platform === 'linux'
    ? 'grep -lsF -e "$mark" /proc/[0-9]*/environ | cut -d/ -f3'
    : 'ps -axEww -o pid=,command= | while read -r pid rest; do case $rest in (*"$mark"*) echo "$pid";; esac; done';

/** Repeats, since a process may fork between being listed and being killed. */
const SWEEP = `sweep() {
  mark="${MARK_NAME}"=$1
  round=0
  while pids=$(${LIST_MARKED}); [ -n "$pids" ] && [ $((round += 1)) -le 100 ]; do
    for pid in $pids; do kill -s KILL -- "-$pid" "$pid"; done
  done
}`;

/**
 * Each line of input replaces the last as the list of things to do. The input ends when this process does,
 * however it dies, because the kernel then closes the pipe.
 */
const REAPER = `${SWEEP}
trap '' HUP INT TERM
newline='
'
while IFS= read -r line; do duties=$line; done
eval "$duties"`;

const SHELL_OPTIONS = { cwd: '/', env: { PATH: `/usr/bin:/bin:${process.env.PATH}` }, detached: true };

const duties = { kill: new Set<string[]>(), tidy: new Set<string[]>() };
let reaper: Writable | undefined;

const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`).replaceAll('\n', `'"$newline"'`)}'`;

/** Starts the one small shell that outlives this process to clear up after it, unless it is running. */
export function startReaper(): Writable {
  if (reaper) return reaper;
  const child = spawn('/bin/sh', ['-c', REAPER], { ...SHELL_OPTIONS, stdio: ['pipe', 'ignore', 'ignore'] });
  const { stdin } = child;
  const replace = (): void => {
    if (reaper === stdin) reaper = undefined;
  };
  child.on('error', replace).on('exit', replace).unref();
  stdin.on('error', replace);
  reaper = stdin;
  sendDuties();
  return stdin;
}

function sendDuties(): void {
  const commands = [...duties.kill, ['sweep', ''], ...duties.tidy];
  startReaper().write(`${commands.map((argv) => argv.map(quote).join(' ')).join(';')}\n`);
}

/** Has a command run when this process ends, even by SIGKILL: all kills, then all tidying. Returns a way to cancel. */
export function atProcessEnd(phase: keyof typeof duties, argv: string[]): () => void {
  duties[phase].add(argv);
  sendDuties();
  return () => {
    if (duties[phase].delete(argv)) sendDuties();
  };
}

/** Kills every process whose mark starts with `value`, and the group of each that leads one. */
export async function killMarked(value: string): Promise<void> {
  const child = spawn('/bin/sh', ['-c', `${SWEEP}\nsweep "$1"`, 'sh', value], { ...SHELL_OPTIONS, stdio: 'ignore' });
  await once(child, 'exit');
}
