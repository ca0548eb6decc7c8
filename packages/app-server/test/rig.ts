import { AppServerClient } from '@epiphany/app-server-protocol';
import { makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { startScriptedModel } from '@epiphany/test-kit/model';
import { expect, onTestFinished, vi } from 'vitest';
import { AppServer } from '../src/index.js';

export const text = (words) => [{ type: 'text', text: words }];
export const call = (name, args) => ({ calls: [{ name, args }] });
export const shell = (cmd, more = {}) => call('exec_command', { cmd, ...more });
export const patch = (...lines) =>
  call('apply_patch', { input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') });

/** Generous, for a loaded machine. A test that passes never waits this long. */
export const eventually = (look) => vi.waitUntil(look, { timeout: 30_000, interval: 2 });
/** What `rejects.toMatchObject` expects of a refusal. */
export const refusal = (code, words = '') => ({ data: { code }, message: expect.stringContaining(words) });

/** A model's answer that waits, after its text, until `open` is called. */
export function gate(words = 'Working') {
  let open;
  const stall = new Promise((resolve) => (open = resolve));
  return { step: { text: words, stall }, open };
}

/** A client of a server in this process, which keeps every notification that it gets. */
export async function connect(server, capabilities = { experimentalApi: true }, name = 'test') {
  const transport = server.connect();
  const client = new AppServerClient(transport);
  const heard = [];
  const receive = transport.onMessage;
  transport.onMessage = (message) => {
    if (message.method) heard.push(message);
    receive(message);
  };
  await client.initialize({ name, version: '1' }, capabilities);
  const paramsOf = (method, since = 0) =>
    heard.slice(since).flatMap((message) => (message.method === method ? [message.params] : []));
  const until = (method, matches = () => true, since = 0) => eventually(() => paramsOf(method, since).find(matches));
  return Object.assign(client, { heard, paramsOf, until });
}

/** A home, a git workspace, a scripted model, a server and a client. `config` is TOML for the top of the file. */
export async function startRig({
  files = {},
  config = '',
  wire = 'responses',
  sandbox = 'danger-full-access',
  git = true,
} = {}) {
  const model = await startScriptedModel([], { fallback: 'ok' });
  const cwd = git ? makeRepository(files) : makeFolder(files);
  const home = makeFolder();
  // The user's own skills must not reach the prompt.
  vi.stubEnv('HOME', makeFolder());
  const configure = (toml) =>
    writeFiles(home, {
      'config.toml': `model = "scripted"\nmodel_provider = "scripted"\nsandbox_mode = "${sandbox}"\n${toml}\n[model_providers.scripted]\nbase_url = "${model.baseUrl}"\nwire_api = "${wire}"\n`,
    });
  configure(config);

  const rig = {
    model,
    cwd,
    home,
    configure,
    server: undefined,
    client: undefined,
    request: (method, params) => rig.client.request(method, params),

    /** Closes the server and starts another on the same home; with an id, resumes that thread. */
    async restart(threadId) {
      await rig.server?.close();
      rig.server = new AppServer({ home, cwd });
      rig.client = await connect(rig.server);
      return threadId && (await rig.request('thread/resume', { threadId })).thread;
    },

    /** Starts a thread; with a patch, an active one. */
    async thread(firstPatch, params = {}) {
      const { thread } = await rig.request('thread/start', params);
      if (firstPatch) await rig.update(thread.id, firstPatch);
      return thread.id;
    },
    update: (threadId, changes) => rig.request('thread/epiphany/update', { threadId, patch: changes }),
    state: async (threadId) => (await rig.request('thread/epiphany/read', { threadId })).epiphanyState,

    /** Sends a request that starts a turn, with the model's steps, and resolves with the ended turn and its items. */
    async run(method, params, steps) {
      const since = rig.client.heard.length;
      model.play(...steps);
      await rig.request(method, params);
      const { turn } = await rig.client.until('turn/completed', ({ threadId }) => threadId === params.threadId, since);
      const items = rig.client.paramsOf('item/completed', since).filter(({ turnId }) => turnId === turn.id);
      return { ...turn, items: items.map(({ item }) => item) };
    },
    turn: (threadId, words, ...steps) => rig.run('turn/start', { threadId, input: text(words) }, steps),
    /** Starts a turn and does not wait for it. Resolves with its id, and with how to wait for its end. */
    async begin(threadId, words, ...steps) {
      model.play(...steps);
      const { turn } = await rig.request('turn/start', { threadId, input: text(words) });
      const ended = async () => (await rig.client.until('turn/completed', (event) => event.turn.id === turn.id)).turn;
      return { turnId: turn.id, ended };
    },
    read: async (threadId) => (await rig.request('thread/read', { threadId, includeTurns: true })).thread,
    warnings: () => rig.client.paramsOf('warning').map(({ message }) => message),
    compact: (threadId, summary = 'A summary.') => rig.run('thread/compact/start', { threadId }, [summary]),

    /** Of the latest request on the Responses wire: every text, and every tool output. */
    sent: () =>
      model.requests
        .at(-1)
        .body.input.flatMap((item) =>
          Array.isArray(item.content) ? item.content.map((part) => part.text) : (item.content ?? []),
        ),
    outputs: () =>
      model.requests.at(-1).body.input.flatMap((item) => (item.type?.endsWith('_output') ? [item.output] : [])),
  };
  await rig.restart();
  onTestFinished(async () => {
    await rig.server.close();
    await model.close();
    vi.unstubAllEnvs();
  });
  return rig;
}
