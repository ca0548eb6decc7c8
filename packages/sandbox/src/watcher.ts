import { EventEmitter, once } from 'node:events';
import { closeSync, readFileSync, writeSync } from 'node:fs';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { tryLstat } from '@epiphany/workspace';
import { fingerprintOf } from './watch/fingerprint.js';
import type { Guards, GuardsUpdate, Listening, Role, SpawnerEvent, SpawnRequest, Write } from './watch/messages.js';
import { WriteLog } from './watch/write-log.js';

/** Tags show as a limit, so they are large. */
const FIRST_TAG = 1_000_000_000;
const START_TIMEOUT_MS = 20_000;
const KILLED = 137;

/** One command's share of a watcher. */
export interface Watch {
  spawn(request: Omit<SpawnRequest, 'tag'>): Promise<{ pid: number; fds: number[]; ended: Promise<number> }>;
  written(): string[] | undefined;
  renamed(): [from: string, to: string][];
  isOverwritten(path: string): boolean;
  /** To be called once, when the command has ended or has failed to start. */
  release(): void;
}

/**
 * Starts commands so that Linux stops each of their writes, and each connection of a confined one, until a supervisor
 * has seen it (seccomp user notification).
 */
export class Watcher {
  readonly #logs = new Map<number, WeakRef<WriteLog>>();
  /** What a command left in the background may write for as long as anyone can ask. */
  readonly #forgotten = new FinalizationRegistry<number>((tag) => this.#logs.delete(tag));
  readonly #events = new EventEmitter<Record<string, [SpawnerEvent]>>();
  #nextTag = FIRST_TAG;
  #running = 0;
  #isBroken = false;

  constructor(
    private readonly spawner: Worker,
    supervisor: Worker,
    private readonly port: MessagePort,
    private readonly fds: Listening,
  ) {
    spawner.on('message', (event: SpawnerEvent) => this.#events.emit(`${event.tag}`, event));
    port.on('message', (write: Write) => this.#record(write)).unref();
    for (const worker of [spawner, supervisor]) worker.on('exit', () => this.#stop()).unref();
    // Node waits for its workers as it exits.
    process.once('exit', () => this.#stop());
    supervisor.postMessage(fds);
  }

  get isBroken(): boolean {
    return this.#isBroken;
  }

  watch(guards?: Guards): Watch {
    const [tag, log] = [this.#nextTag++, new WriteLog()];
    this.#logs.set(tag, new WeakRef(log));
    this.#forgotten.register(log, tag);
    this.port.postMessage([tag, guards] satisfies GuardsUpdate);
    if (this.#running++ === 0) this.spawner.ref();
    const latest = (): WriteLog => {
      for (let write; (write = receiveMessageOnPort(this.port)); ) this.#record(write.message);
      return log;
    };
    return {
      spawn: (request) => this.#spawn({ ...request, tag }, log),
      written: () => latest().paths,
      renamed: () => [...latest().renames],
      isOverwritten: (path) => {
        const seal = latest().sealOf(path);
        const now = seal && fingerprintOf(path);
        // Asked again, since the command may just have gone back to the file.
        return now !== undefined && now !== seal && latest().sealOf(path, tryLstat(path)?.ino) === seal;
      },
      release: () => {
        this.port.postMessage([tag] satisfies GuardsUpdate);
        if (--this.#running === 0) this.spawner.unref();
      },
    };
  }

  #spawn(request: SpawnRequest, log: WriteLog): ReturnType<Watch['spawn']> {
    let onEnd!: (exitCode: number) => void;
    const ended = new Promise<number>((resolve) => (onEnd = resolve));
    return new Promise((resolve, reject) => {
      if (this.#isBroken) throw new Error('Its supervisor has stopped.');
      this.#events.on(`${request.tag}`, (event) => {
        if (event.type === 'started') {
          if (!event.isTagged) log.add();
          return resolve({ ...event, ended });
        }
        this.#events.removeAllListeners(`${request.tag}`);
        if (event.type === 'ended') onEnd(event.exitCode);
        reject(new Error(event.type === 'failed' ? event.message : 'Its supervisor has stopped.'));
      });
      this.spawner.postMessage(request);
    });
  }

  #record([tag, path, detail]: Write): void {
    this.#logs.get(tag)?.deref()?.add(path, detail);
  }

  /** With the listener closed, a stopped call fails instead of waiting for ever. */
  #stop(): void {
    if (this.#isBroken) return;
    this.#isBroken = true;
    closeSync(this.fds.listener);
    writeSync(this.fds.alarm, BigUint64Array.of(1n));
    for (const tag of this.#events.eventNames())
      this.#events.emit(`${tag}`, { type: 'ended', tag: Number(tag), exitCode: KILLED });
  }
}

async function startWatcher(isConfined: boolean): Promise<Watcher | undefined> {
  const workers: Worker[] = [];
  const start = (job: Role, transferList: MessagePort[] = []): Worker => {
    // This URL is right from src, from dist and in a bundle.
    const url = new URL('../dist/watch-worker.js', import.meta.url);
    const resourceLimits = { maxYoungGenerationSizeMb: 2 };
    const options = { workerData: job, transferList, env: {}, execArgv: [], trackUnmanagedFds: false, resourceLimits };
    const worker = new Worker(url, options).on('error', () => {}); // Its exit follows.
    workers.push(worker);
    return worker;
  };
  try {
    // A filter keeps sudo and its like from gaining privileges, which matters to all but root.
    const cannotGain = process.getuid?.() === 0 || /^NoNewPrivs:\s*1/m.test(readFileSync('/proc/self/status', 'utf8'));
    if (!isConfined && !cannotGain) return undefined;
    const { port1, port2 } = new MessageChannel();
    const spawner = start({ role: 'spawner', isConfined });
    const supervisor = start({ role: 'supervisor', isConfined, port: port2 }, [port2]);
    const signal = AbortSignal.timeout(START_TIMEOUT_MS);
    const [[fds]] = await Promise.all([once(spawner, 'message', { signal }), once(supervisor, 'message', { signal })]);
    return new Watcher(spawner, supervisor, port1, fds);
  } catch {
    for (const worker of workers) void worker.terminate();
    return undefined;
  }
}

/** Threads and their filters belong to the process, so it has at most one watcher of each kind. */
const watchers = new Map<boolean, Promise<Watcher | undefined>>();

/** Undefined where commands of this kind cannot be watched. */
export async function watcherFor(isConfined: boolean): Promise<Watcher | undefined> {
  if (process.platform !== 'linux') return undefined;
  if (!watchers.has(isConfined)) watchers.set(isConfined, startWatcher(isConfined));
  const watcher = await watchers.get(isConfined);
  return watcher?.isBroken ? undefined : watcher;
}
