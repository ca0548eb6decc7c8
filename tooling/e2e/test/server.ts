import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { AppServerClient } from '@epiphany/app-server-protocol';
import { makeFolder, makeInbox, makeRepository, text } from '@epiphany/test-kit';
import { configFor, startScriptedModel } from '@epiphany/test-kit/model';
import { onTestFinished } from 'vitest';

export const executable = fileURLToPath(new URL('../../../packages/cli/bin/epiphany.js', import.meta.url));

/** A home, a git workspace and a scripted model. `config` is TOML for the top of the file. */
export async function makeSetting({ files = {}, config = '', sandbox = 'danger-full-access' } = {}) {
  const model = await startScriptedModel([], { fallback: 'ok' });
  onTestFinished(() => model.close());
  const home = makeFolder({ 'config.toml': configFor(model, { config, sandbox }) });
  return { model, home, cwd: makeRepository(files) };
}

/**
 * The built executable's app-server on stdio, with a client that has shaken hands. It sees none of the caller's keys.
 * Several may share a setting. `launcher` is a command that runs it, such as a shell that sets a limit first.
 */
export async function startServer({ model, home, cwd }, { env = {}, launcher = [] } = {}) {
  const [program, ...args] = [...launcher, process.execPath, executable, 'app-server'];
  const child = spawn(program, args, { cwd, env: { PATH: process.env.PATH, HOME: home, EPIPHANY_HOME: home, ...env } });
  const exited = once(child, 'exit');
  let killed = false;
  const kill = (signal = 'SIGKILL') => {
    killed ||= signal === 'SIGKILL';
    child.kill(signal);
    return exited;
  };
  onTestFinished(() => kill());

  const { heard, paramsOf, until } = makeInbox();
  const transport = {
    send: (message) => void child.stdin.write(`${JSON.stringify(message)}\n`),
    close: () => void child.stdin.end(),
  };
  const client = new AppServerClient(transport);
  child.stdin.on('error', () => {});
  child.stderr.pipe(process.stderr, { end: false });
  const lines = createInterface({ input: child.stdout });
  lines.on('close', () => transport.onClose());
  lines.on('line', (line) => {
    // A killed server may leave half a line.
    if (killed) return;
    const message = JSON.parse(line);
    if (message.method) heard.push(message);
    transport.onMessage(message);
  });
  await client.initialize({ name: 'test', version: '1' });

  const request = (method, params = {}) => client.request(method, params);
  const update = (threadId, changes) => request('thread/epiphany/update', { threadId, patch: changes });

  return {
    child,
    client,
    exited,
    heard,
    kill,
    paramsOf,
    request,
    until,
    update,
    state: async (threadId) => (await request('thread/epiphany/read', { threadId })).epiphanyState,

    /** Starts a thread; with a patch, an active one. */
    async thread(firstPatch, params = {}) {
      const { thread } = await request('thread/start', params);
      if (firstPatch) await update(thread.id, firstPatch);
      return thread.id;
    },

    /** Runs a turn on the model's steps, and resolves with the ended turn. */
    async turn(threadId, words, ...steps) {
      model.play(...steps);
      const { turn } = await request('turn/start', { threadId, input: text(words) });
      return (await until('turn/completed', (ended) => ended.turn.id === turn.id)).turn;
    },
  };
}
