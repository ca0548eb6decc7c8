import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { findProgram, trustedFolders } from '../paths.js';

const START_TIMEOUT_MS = 20_000;

/** A user namespace in which we are root, and a network namespace that belongs to it. Open descriptors keep them. */
interface Namespaces {
  nsenter: string;
  user: number;
  network: number;
}

export interface Entrance {
  /** Runs what follows it as root of the user namespace, and on the loopback if asked. */
  argv(onLoopback: boolean): string[];
  release: () => void;
}

const enter = ({ nsenter, user, network }: Namespaces, onLoopback: boolean): string[] => [
  nsenter,
  '--preserve-credentials',
  `--user=/proc/${process.pid}/fd/${user}`,
  ...(onLoopback ? [`--net=/proc/${process.pid}/fd/${network}`] : []),
];

export async function succeeds([program = '', ...args]: string[], env: Record<string, string> = {}): Promise<boolean> {
  const child = spawn(program, args, { cwd: '/', env, stdio: 'ignore', timeout: START_TIMEOUT_MS });
  return once(child, 'exit').then(
    ([code]) => code === 0,
    () => false,
  );
}

async function openNamespaces(bubblewrap: string): Promise<Namespaces | undefined> {
  const nsenter = findProgram('nsenter', trustedFolders());
  if (!nsenter) return undefined;
  const options = ['--unshare-user', '--uid', '0', '--gid', '0', '--unshare-net', '--bind', '/', '/'];
  const holder = spawn(bubblewrap, [...options, '/bin/sh', '-c', 'echo $$; read -r _'], {
    cwd: '/',
    env: {},
    stdio: ['pipe', 'pipe', 'ignore'],
    timeout: START_TIMEOUT_MS,
  });
  const fds: number[] = [];
  try {
    const [pid] = await Promise.race([once(holder.stdout, 'data'), once(holder, 'close')]);
    for (const kind of Buffer.isBuffer(pid) ? ['user', 'net'] : [])
      fds.push(openSync(`/proc/${Number(pid)}/ns/${kind}`, 'r'));
    const [user = -1, network = -1] = fds;
    const nested = [bubblewrap, '--unshare-user', '--ro-bind', '/', '/', '/bin/sh', '-c', ':'];
    if (await succeeds([...enter({ nsenter, user, network }, true), ...nested])) return { nsenter, user, network };
  } catch {
    // Each command then has a loopback of its own.
  } finally {
    holder.stdin?.destroy();
  }
  for (const fd of fds) closeSync(fd);
  return undefined;
}

/** On Linux, confined commands that are given the same one can reach each other's servers. */
export class Loopback {
  #open: { namespaces: Promise<Namespaces | undefined>; holders: number; release: () => void } | undefined;

  /** For the sandbox's own use. Undefined where namespaces cannot be joined. */
  async enter(bubblewrap: string): Promise<Entrance | undefined> {
    const open = (this.#open ??= {
      namespaces: openNamespaces(bubblewrap),
      holders: 1,
      release: (): void => {
        if (--open.holders > 0) return;
        void open.namespaces.then((held) => held && [held.user, held.network].forEach((fd) => closeSync(fd)));
      },
    });
    open.holders++;
    const namespaces = await open.namespaces;
    if (namespaces) return { argv: (onLoopback) => enter(namespaces, onLoopback), release: open.release };
    open.release();
    return undefined;
  }

  /** Frees it once its commands have ended. A later command gets a new one. */
  close(): void {
    this.#open?.release();
    this.#open = undefined;
  }
}
