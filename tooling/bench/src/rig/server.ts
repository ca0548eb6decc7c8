import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { AppServerClient, type Transport } from '@epiphany/app-server-protocol';
import { configFor, type Script, type ScriptedModel, startScriptedModel } from '@epiphany/test-kit/model';
import { makeScratch } from './setting.js';

export const EXECUTABLE = fileURLToPath(new URL('../../../../packages/cli/bin/epiphany.js', import.meta.url));

/** An app-server in a process of its own, and a client of it. */
export class Server {
  readonly client: AppServerClient;
  readonly spawnedAt = performance.now();
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #exited: Promise<unknown>;

  constructor(
    [program = '', ...args]: readonly string[],
    private readonly rig: Rig,
  ) {
    const env = { PATH: process.env.PATH, HOME: rig.root, EPIPHANY_HOME: rig.home, CODEX_HOME: rig.home };
    const child = spawn(program, args, { cwd: rig.cwd, env });
    this.#child = child;
    const transport: Transport = {
      send: (message) => void child.stdin.write(`${JSON.stringify(message)}\n`),
      close: () => void child.stdin.end(),
    };
    this.client = new AppServerClient(transport);
    this.#exited = once(child, 'close').finally(() => transport.onClose?.());
    child.stderr.resume();
    createInterface({ input: child.stdout }).on('line', (line) => transport.onMessage?.(JSON.parse(line)));
  }

  async thread(): Promise<string> {
    return (await this.client.request('thread/start', { cwd: this.rig.cwd })).thread.id;
  }

  turn(threadId: string, text: string, ...steps: Script[]): Promise<void> {
    this.rig.model.play(...steps);
    return this.#complete(threadId, () =>
      this.client.request('turn/start', { threadId, input: [{ type: 'text', text }] }),
    );
  }

  compact(threadId: string, summary: string): Promise<void> {
    this.rig.model.play(summary);
    return this.#complete(threadId, () => this.client.request('thread/compact/start', { threadId }));
  }

  /** Resident megabytes of the process and its children, such as the real server behind a launcher. */
  memory(): number {
    const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
    const processes = rows.map((row) => row.trim().split(/\s+/).map(Number));
    const ours = processes.filter(([pid, parent]) => pid === this.#child.pid || parent === this.#child.pid);
    return ours.reduce((sum, [, , kilobytes = 0]) => sum + kilobytes, 0) / 1024;
  }

  async stop(signal?: NodeJS.Signals): Promise<void> {
    if (signal) this.#child.kill(signal);
    else this.client.close();
    await this.#exited;
  }

  async #complete(threadId: string, start: () => Promise<unknown>): Promise<void> {
    let stop = (): void => {};
    const ended = new Promise<void>((resolve, reject) => {
      stop = this.client.on('turn/completed', ({ threadId: id, turn }) => {
        if (id !== threadId) return;
        if (turn.status === 'completed') resolve();
        else reject(new Error(`A turn ended as ${turn.status}: ${turn.error?.message}`));
      });
    });
    await Promise.all([start(), ended]).finally(() => stop());
  }
}

/** A throwaway home and workspace, with a scripted model that answers at once. */
export class Rig {
  readonly root = makeScratch();
  readonly home = join(this.root, 'home');
  readonly cwd = join(this.root, 'workspace');
  readonly #servers: Server[] = [];

  /** `command` starts the server. `config` is more TOML, put after the top-level keys. */
  static async use<T>(
    body: (rig: Rig) => Promise<T>,
    { command = [process.execPath, EXECUTABLE, 'app-server'], config = '', sandbox = 'danger-full-access' } = {},
  ): Promise<T> {
    const rig = new Rig(await startScriptedModel([], { fallback: 'ok' }), command, config, sandbox);
    try {
      return await body(rig);
    } finally {
      await Promise.all(rig.#servers.map((server) => server.stop()));
      await rig.model.close();
      rmSync(rig.root, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  private constructor(
    readonly model: ScriptedModel,
    private readonly command: readonly string[],
    config: string,
    sandbox: string,
  ) {
    for (const folder of [this.home, this.cwd]) mkdirSync(folder);
    const keys = ['model_context_window = 272000', 'approval_policy = "never"', config];
    writeFileSync(join(this.home, 'config.toml'), configFor(model, { config: keys.join('\n'), sandbox }));
  }

  async launch(): Promise<Server> {
    const server = new Server(this.command, this);
    this.#servers.push(server);
    await server.client.initialize({ name: 'bench', version: '1' });
    return server;
  }
}
