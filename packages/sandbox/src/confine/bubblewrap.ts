import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, realPath } from '../paths.js';
import { type Confinement, type ConfinementRequest, launcher } from './confinement.js';
import { holdPath } from './placeholders.js';
import { entriesToShow } from './private-tmp.js';
import { scratch } from './scratch.js';
import { socketFilter } from './socket-filter.js';
import { foldersToPin, writeRules } from './write-rules.js';

type Mount = [option: string, ...paths: string[]];

// There is no --new-session: every command already starts in a session of its own, and a terminal is its own too.
const ISOLATION = ['--unshare-user', '--unshare-pid', '--unshare-ipc', '--cap-drop', 'ALL', '--die-with-parent'];
/** With a shell of ours as process 1, bubblewrap exits only once the kernel has ended every process inside. */
const INIT = ['--as-pid-1', '--', '/bin/sh', '-c', '"$@"; exit $?', 'sh'];
const RESTORE_SIGNALS = ['/usr/bin/env', '--default-signal=INT,QUIT'];

export function confineWithBubblewrap(program: string, request: ConfinementRequest): Confinement {
  const { policy, tty } = request;
  const filter = policy.networkAccess ? '/dev/null' : filterFile();
  const network = policy.networkAccess ? [] : ['--unshare-net', '--seccomp', '9'];
  const { mounts, env, release } = planMounts(request);

  // Ctrl-C goes to the whole process group. It is meant for the command, and must not end the sandbox around it.
  const shielded = tty && canRestoreSignals();
  const outer = [...launcher(`${shielded ? "trap '' INT QUIT; " : ''}exec "$@" 9<"$0"`), filter];
  const options = [...ISOLATION, ...network, ...mounts.flat(), '--chdir', realPath(request.cwd)];
  const argv = [...outer, program, ...options, ...INIT, ...(shielded ? RESTORE_SIGNALS : []), ...request.argv];
  return { argv, env, release };
}

function planMounts({ policy, workspace, cwd, protectedPaths, argv }: ConfinementRequest) {
  const own = scratch();
  const rules = writeRules(policy, workspace, [...protectedPaths, own.root]);
  const isWritable = (path: string): boolean => rules.writable.some((root) => isInside(root, path));
  const mounts: Mount[] = [['--ro-bind', '/', '/']];
  const env: Record<string, string> = {};

  if (policy.type === 'workspaceWrite') {
    const privateTmp = !policy.excludeSlashTmp && !isWritable('/tmp');
    const { TMPDIR } = process.env;
    if (privateTmp) {
      const needed = [workspace, cwd, ...rules.writable, ...rules.readOnly.filter((path) => path !== own.root)];
      if (TMPDIR && policy.excludeTmpdirEnvVar) needed.push(TMPDIR);
      const shown = entriesToShow(own, [...needed, ...needed.map((path) => realPath(path))], argv.join(' '));
      mounts.push(['--bind', own.temporary, '/tmp'], ...shown.map((path): Mount => ['--ro-bind-try', path, path]));
    }
    if (TMPDIR && !policy.excludeTmpdirEnvVar) {
      env.TMPDIR = privateTmp ? '/tmp' : own.temporary;
      if (!privateTmp) mounts.push(['--bind', own.temporary, own.temporary]);
    }
  }

  const held = rules.readOnly.filter(isWritable).map(holdPath);
  const readOnly = held.map(({ path }) => path);
  const writable = [...rules.writable, ...foldersToPin({ writable: rules.writable, readOnly })];
  for (const path of writable) mounts.push(['--bind', path, path]);
  for (const path of readOnly) mounts.push(['--ro-bind', path, path]);
  mounts.push(['--dev', '/dev'], ['--proc', '/proc']);

  // A mount covers what was mounted below it, so parents go first. At one path, the later mount wins.
  const target = (mount: Mount): string => mount.at(-1) ?? '';
  mounts.sort((a, b) => target(a).length - target(b).length);
  return { mounts, env, release: () => held.forEach(({ release }) => release?.()) };
}

function filterFile(): string {
  const path = join(scratch().root, 'socket-filter');
  if (existsSync(path)) return path;
  const filter = socketFilter(process.arch);
  if (!filter) throw new Error(`there is no socket filter for ${process.arch} processors`);
  writeFileSync(path, filter);
  return path;
}

let restoresSignals: boolean | undefined;

/** BusyBox's `env`, and GNU's before 8.31, lack the option. */
function canRestoreSignals(): boolean {
  const [program = '', ...options] = RESTORE_SIGNALS;
  restoresSignals ??= spawnSync(program, [...options, 'true'], { stdio: 'ignore' }).status === 0;
  return restoresSignals;
}
