import { basename } from 'node:path';
import { EpiphanyError } from '@epiphany/protocol';
import { realPath, tryLstat } from '@epiphany/workspace';
import type { Command, CommandOptions } from './command-types.js';
import type { Confinement } from './confine/confinement.js';
import { detectSandbox } from './confine/detect.js';
import { commandEnvironment } from './environment.js';
import { OFFLINE } from './offline.js';
import { streamTo } from './output.js';
import { PartExits } from './part-exits.js';
import { findProgram, trustedFolders } from './paths.js';
import { startPiped } from './process/piped.js';
import { startInTerminal } from './process/terminal.js';
import { ProcessTree } from './process/tree.js';
import { Masks } from './secrets/masks.js';
import { undoingProfile } from './secrets/profile.js';
import { transcript } from './transcript.js';
import { unattended } from './unattended.js';
import { type Watcher, watcherFor } from './watcher.js';

/** Linux passes no longer argument to a program. */
const MAX_COMMAND_BYTES = 128 * 1024 - 1;

/** Starts a command under a policy. If the policy needs a sandbox and there is none, it throws and runs nothing. */
export const startCommand = (options: CommandOptions): Promise<Command> => startCommandUnder(undefined, options);

export async function startCommandUnder(parent: ProcessTree | undefined, options: CommandOptions): Promise<Command> {
  refuseBadOptions(options);
  const exits = new PartExits(options.measured ?? []);
  const own = { ...options, command: await exits.rewrite(options.command, options.cwd) };
  if (!options.login && !process.env.BASH_ENV) return launch(parent, own, exits);
  return launch(parent, { ...own, command: await undoingProfile(own, (probe) => launch(parent, probe)) }, exits);
}

async function launch(parent: ProcessTree | undefined, options: CommandOptions, exits?: PartExits): Promise<Command> {
  const { masks = new Masks(), raw = false } = options;
  masks.refresh();
  const { argv, env, guards, release, watcher } = await confine(shellArgv(options), options);
  const watch = watcher?.watch(guards);
  const tree = new ProcessTree(parent);
  const stream = options.onOutput && streamTo(options.onOutput);
  let exitCode: number | undefined;
  let killing: Promise<void> | undefined;
  let onExit!: (code: number) => void;
  const ended = new Promise<number>((resolve) => (onExit = resolve));
  const output = transcript(masks, raw, (bytes) => exitCode === undefined && stream?.(bytes));
  const errors = raw ? transcript(masks, raw) : undefined;

  const child = await (options.tty ? startInTerminal : startPiped)(
    {
      argv,
      cwd: options.cwd,
      env: { ...env, ...tree.env },
      onStart: (pid) => tree.adopt(pid),
      onEnd: () => tree.leaderEnded(),
      onExit,
      onBytes: exits?.before(output.push) ?? output.push,
      onErrorBytes: errors?.push,
    },
    watch,
  ).catch((error: unknown) => {
    release?.();
    watch?.release();
    throw new EpiphanyError('invalidParams', `The command could not be started: ${String(error)}`, { cause: error });
  });

  const exited = ended.then(async (code) => {
    // What guards the workspace must stay until the last process is gone.
    await killing?.catch(() => {});
    release?.();
    watch?.release();
    output.end();
    errors?.end();
    exitCode = code;
    return code;
  });

  return {
    exited,
    get exitCode() {
      return exitCode;
    },
    exitCodeOf: (part) => exits?.codes.get(part),
    startOf: (part) => exits?.starts.get(part),
    write(chars) {
      if (chars === '' || exitCode !== undefined) return;
      if (!child.write) {
        throw new EpiphanyError('invalidParams', "The command's input is closed. Start it with tty to type into it.");
      }
      child.write(chars);
    },
    takeOutput: output.take,
    takeErrors: (maxBytes) => errors?.take(maxBytes) ?? '',
    written: () => watch?.written(),
    renamed: () => watch?.renamed() ?? [],
    isOverwritten: (path) => watch?.isOverwritten(path) ?? false,
    async kill() {
      killing ??= tree.kill();
      await killing;
      await exited;
    },
  };
}

function refuseBadOptions({ command, cwd }: CommandOptions): void {
  if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) {
    throw new EpiphanyError('limitExceeded', 'The command is 128 KiB or longer. Put it in a file, and run that.');
  }
  if (command.includes('\0')) throw new EpiphanyError('invalidParams', 'A command cannot hold a NUL character.');
  if (!tryLstat(realPath(cwd))?.isDirectory()) {
    throw new EpiphanyError('invalidParams', `The command cannot run in ${cwd}: there is no such folder.`);
  }
}

function shellArgv({ command, shell, login, pipefail, workspace }: CommandOptions): string[] {
  const lacksPipefail = pipefail && shell && !['bash', 'zsh', 'ksh'].includes(basename(shell));
  const program =
    shell && !lacksPipefail
      ? shell
      : (findProgram('bash', trustedFolders([realPath(workspace)])) ?? findProgram('bash', ['/bin']) ?? '/bin/sh');
  // Bash reads ~/.bashrc if it takes itself for the shell of an SSH connection.
  const startUp = login ? ['-l'] : basename(program) === 'bash' ? ['--norc'] : [];
  return [program, ...startUp, ...(pipefail ? ['-o', 'pipefail'] : []), '-c', command];
}

async function confine(argv: string[], options: CommandOptions): Promise<Confinement & { watcher?: Watcher }> {
  const { policy, protectedPaths = [], tty = false } = options;
  const isConfined = policy.type !== 'dangerFullAccess';
  const defaults = isConfined && !policy.networkAccess ? OFFLINE : {};
  const env = unattended({ ...defaults, ...commandEnvironment(process.env, options, isConfined).env });
  if (!isConfined) return { argv, env, watcher: await watcherFor(false) };
  const sandbox = await detectSandbox();
  if (!sandbox.available) {
    throw new EpiphanyError('notApproved', `The command was not run, because it cannot be confined. ${sandbox.reason}`);
  }
  const watcher = await watcherFor(true);
  const isSupervised = watcher !== undefined;
  return { ...(await sandbox.confine({ ...options, argv, env, policy, protectedPaths, tty, isSupervised })), watcher };
}
