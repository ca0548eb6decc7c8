// A seccomp filter belongs to one thread and to what that thread starts. This one does nothing but start commands.
import { spawn } from 'node:child_process';
import { closeSync, constants, existsSync, openSync, readFileSync } from 'node:fs';
import type { MessagePort } from 'node:worker_threads';
import { exitCodeOf } from '../process/child.js';
import {
  ALLOW,
  argument,
  compileFilter,
  IF_ANY_BIT,
  type Instruction,
  LOAD,
  NOTIFY,
  RETURN,
  when,
} from '../seccomp.js';
import { FILE_CALLS, WRITING_FLAGS } from './file-calls.js';
import { addressOf, linux, must, O_CLOEXEC, struct, TAG_LIMIT } from './linux.js';
import type { Listening, SpawnerEvent, SpawnRequest } from './messages.js';

const [SET_MODE_FILTER, NEW_LISTENER, SPEC_ALLOW, WAIT_KILLABLE] = [1, 8, 4, 32];
const SET_NO_NEW_PRIVS = 38;
const [TIOCGPTN, TIOCSPTLCK, TIOCSWINSZ] = [0x80045430, 0x40045431, 0x5414];
const YAMA = '/proc/sys/kernel/yama/ptrace_scope';

function watchFilter(isConfined: boolean): Buffer {
  const ifWriting = (flags: number): Instruction[] => [
    [LOAD, argument(flags)],
    ...when(IF_ANY_BIT, WRITING_FLAGS, [[RETURN, NOTIFY]]),
    [RETURN, ALLOW],
  ];
  const trapped = [...Object.keys(FILE_CALLS), ...(isConfined ? ['bind', 'connect'] : [])];
  const rules = Object.fromEntries(trapped.map((name): [string, Instruction[]] => [name, [[RETURN, NOTIFY]]]));
  return compileFilter({ ...rules, open: ifWriting(1), openat: ifWriting(2) }, ALLOW);
}

/** Throws where the supervisor could not do its part: before Linux 5.6, or where one process may not read another. */
function installFilter(isConfined: boolean): number {
  if (existsSync(YAMA) && Number(readFileSync(YAMA, 'utf8')) > 2) throw new Error('Yama forbids reading a process.');
  must(linux.readMemory(process.pid, null, 0, null, 0, 0));
  if (isConfined) {
    const self = must(linux.pidfdOpen(process.pid, 0));
    closeSync(must(linux.pidfdGetfd(self, self, 0)));
    closeSync(self);
  }
  closeSync(must(linux.openat2(-1, Buffer.from('/\0'), struct(O_CLOEXEC, 0, 0), 24)));

  const filter = watchFilter(isConfined);
  const install = (flags: number): number =>
    linux.seccomp(SET_MODE_FILTER, NEW_LISTENER | SPEC_ALLOW | flags, struct(filter.length / 8, addressOf(filter)));
  // From Linux 5.19, a signal need not interrupt a call that the supervisor has taken up.
  const installBest = (): number => {
    const listener = install(WAIT_KILLABLE);
    return listener >= 0 ? listener : install(0);
  };
  const privileged = installBest();
  if (privileged >= 0) return privileged;
  must(linux.prctl(SET_NO_NEW_PRIVS, 1, 0, 0, 0));
  return must(installBest());
}

type Ends = [ours: number, theirs: number];

function openPipe(): Ends {
  const fds = Buffer.alloc(8);
  must(linux.pipe2(fds, O_CLOEXEC));
  return [fds.readInt32LE(0), fds.readInt32LE(4)];
}

function openTerminal({ cols, rows }: NonNullable<SpawnRequest['terminal']>): Ends {
  const flags = constants.O_RDWR | constants.O_NOCTTY;
  const master = openSync('/dev/ptmx', flags | constants.O_NONBLOCK);
  const number = Buffer.alloc(4);
  must(linux.ioctl(master, TIOCSPTLCK, number));
  must(linux.ioctl(master, TIOCGPTN, number));
  must(linux.ioctl(master, TIOCSWINSZ, struct(rows + cols * 0x10000)));
  return [master, openSync(`/dev/pts/${number.readUInt32LE()}`, flags)];
}

function start({ tag, script, argv, cwd, env, terminal }: SpawnRequest, tell: (event: SpawnerEvent) => void): void {
  const ends = terminal ? [openTerminal(terminal)] : [openPipe(), openPipe()];
  const [output, errors = output] = ends.map(([, theirs]) => theirs);
  // The shell waits until it has its tag. By opening a terminal anew, it becomes that terminal's controlling process.
  const prelude = `read -r _ <&3; exec 3<&- ${terminal ? '0<>/proc/self/fd/1' : ''}`;
  const fail = (error: unknown): void => {
    for (const [ours] of ends) closeSync(ours);
    tell({ type: 'failed', tag, message: String(error) });
  };
  try {
    const child = spawn('/bin/sh', ['-c', `${prelude}; ${script}`, 'sh', ...argv], {
      cwd,
      env,
      detached: true,
      stdio: ['ignore', output, errors, 'pipe'],
    });
    if (child.pid === undefined) return void child.once('error', fail);
    const isTagged = linux.prlimit(child.pid, TAG_LIMIT, struct(tag, tag), null) === 0;
    child.stdio[3]?.destroy();
    child.once('exit', (code, signal) => tell({ type: 'ended', tag, exitCode: exitCodeOf(code, signal) }));
    tell({ type: 'started', tag, pid: child.pid, fds: ends.map(([ours]) => ours), isTagged });
  } catch (error) {
    fail(error);
  } finally {
    for (const [, theirs] of ends) closeSync(theirs);
  }
}

export function serveSpawns(port: MessagePort, isConfined: boolean): void {
  const tell = (event: SpawnerEvent | Listening): void => port.postMessage(event);
  port.on('message', (request: SpawnRequest) => {
    try {
      start(request, tell);
    } catch (error) {
      tell({ type: 'failed', tag: request.tag, message: String(error) });
    }
  });
  tell({ alarm: must(linux.eventfd(0, O_CLOEXEC)), listener: installFilter(isConfined) });
}
