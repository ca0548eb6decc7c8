import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { realPath } from '@epiphany/workspace';
import { type Layer, planCaches } from './caches.js';
import { type Confinement, type ConfinementRequest, launcher, wrapping } from './confinement.js';
import { type Mount, planMounts } from './mounts.js';
import { type Entrance, Loopback, succeeds } from './namespaces.js';
import { prepareOverlays } from './overlays.js';
import { isHidden, readRules } from './read-rules.js';
import { scratch } from './scratch.js';
import { socketFilter } from './socket-filter.js';
import { writeRules } from './write-rules.js';

// There is no --new-session: every command already starts in a session of its own, and a terminal is its own too.
const ISOLATION = ['--unshare-user', '--unshare-pid', '--unshare-ipc', '--cap-drop', 'ALL', '--die-with-parent'];
/** With a shell of ours as process 1, bubblewrap exits only once the kernel has ended every process inside. */
const init = (last: string): string[] => [
  '--as-pid-1',
  '--',
  '/bin/sh',
  '-c',
  `"$@"; code=$?; ${last}exit $code`,
  'sh',
];
const AWAIT_OTHERS = 'while kill -s 0 -- -1 2>/dev/null; do sleep 0.2; done; ';
const RESTORE_SIGNALS = '--default-signal=INT,QUIT';

export class Bubblewrap {
  /** Lends its user namespace to commands that were given no loopback. */
  readonly #spare = new Loopback();
  /** By a layer's own folder, whether it mounts. It does not on NFS, say, or before Linux 5.11. */
  readonly #mountable = new Map<string, Promise<boolean>>();
  #restoresSignals: boolean | undefined;

  constructor(private readonly program: string) {}

  async confine(request: ConfinementRequest): Promise<Confinement> {
    const releases: (() => void)[] = [];
    const release = (): void => releases.splice(0).forEach((each) => each());
    try {
      return { ...(await this.#plan(request, (each) => releases.push(each))), release };
    } catch (error) {
      release();
      throw error;
    }
  }

  async #plan(request: ConfinementRequest, onRelease: (release: () => void) => void): Promise<Confinement> {
    const { policy, loopback, workspace } = request;
    const needsEntrance = policy.type === 'workspaceWrite' || (loopback && !policy.networkAccess);
    const entrance = needsEntrance ? await (loopback ?? this.#spare).enter(this.program) : undefined;
    if (entrance) onRelease(entrance.release);
    const onLoopback = Boolean(entrance && loopback && !policy.networkAccess);

    const rules = writeRules(policy, workspace, [...request.protectedPaths, scratch().root]);
    const reads = readRules([workspace, ...rules.added], request);
    const caches = await planCaches(request, rules.writable, async (layer) =>
      entrance && !isHidden(reads, layer.users) ? this.#canMount(layer, entrance) : false,
    );
    const [first, ...others] = caches.layers;
    const overlays = first && prepareOverlays([first, ...others]);
    if (overlays) onRelease(overlays.release);
    const { mounts, env, release } = planMounts(request, rules, reads, [
      ...caches.layers.map(({ users }, n): Mount => ['--bind-try', overlays?.links[n] ?? '', users]),
      ...caches.folders.map((folder): Mount => ['--bind', folder, folder]),
    ]);
    onRelease(release);

    // Ctrl-C goes to the whole process group. It is meant for the command, and must not end the sandbox around it.
    const shielded = request.tty && this.#canRestoreSignals();
    const outside = wrapping(
      { ...request.env, ...env, ...caches.env },
      rules.writable,
      shielded ? [RESTORE_SIGNALS] : [],
    );
    const identity = ['--uid', `${process.getuid?.()}`, '--gid', `${process.getgid?.()}`];
    const network = ['--seccomp', '9', ...(policy.networkAccess || onLoopback ? [] : ['--unshare-net'])];
    const argv = [
      launcher(`${shielded ? "trap '' INT QUIT; " : ''}exec "$@" 9<"$0"`, outside.folders),
      filterFile(request.isSupervised),
      entrance && (onLoopback || overlays) ? entrance.argv(onLoopback) : [],
      overlays?.argv ?? [],
      [this.program, ...ISOLATION, ...identity, ...network, ...mounts.flat(), '--chdir', realPath(request.cwd)],
      [...init(request.lingers ? AWAIT_OTHERS : ''), ...outside.restore, ...request.argv],
    ].flat();
    const granted = [...rules.granted, ...caches.folders];
    return { argv, env: outside.env, guards: { reserved: rules.reserved, granted } };
  }

  #canMount(layer: Layer, entrance: Entrance): Promise<boolean> {
    const tryOut = async (): Promise<boolean> => {
      const { argv, links, release } = prepareOverlays([layer]);
      return succeeds([...entrance.argv(false), ...argv, 'test', '-e', ...links], wrapping({}, []).env).finally(
        release,
      );
    };
    const mounts = this.#mountable.get(layer.own) ?? tryOut();
    this.#mountable.set(layer.own, mounts);
    return mounts;
  }

  /** BusyBox's `env`, and GNU's before 8.31, lack the option. */
  #canRestoreSignals(): boolean {
    this.#restoresSignals ??= spawnSync('/usr/bin/env', [RESTORE_SIGNALS], { env: {}, stdio: 'ignore' }).status === 0;
    return this.#restoresSignals;
  }
}

function filterFile(isSupervised: boolean): string {
  const path = join(scratch().root, isSupervised ? 'supervised-filter' : 'filter');
  if (!existsSync(path)) writeFileSync(path, socketFilter(isSupervised));
  return path;
}
