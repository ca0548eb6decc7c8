import { AppServerClient } from '@epiphany/app-server-protocol';
import { makeInbox, setScene, text } from '@epiphany/test-kit';
import { outputsIn, textsIn } from '@epiphany/test-kit/model';
import { onTestFinished, vi } from 'vitest';
import { AppServer } from '../src/index.js';

/** The step in which the model changes the state. */

/** Of the items of a turn that have one. */
export const statuses = ({ items }) => items.flatMap(({ status }) => status ?? []);

/** A client of a server in this process, which keeps every notification that it gets. */
export async function connect(server, capabilities = { experimentalApi: true }, name = 'test') {
  const transport = server.connect();
  const client = new AppServerClient(transport);
  const { heard, paramsOf, until } = makeInbox();
  const receive = transport.onMessage;
  transport.onMessage = (message) => {
    if (message.method) heard.push(message);
    receive(message);
  };
  await client.initialize({ name, version: '1' }, capabilities);
  return Object.assign(client, { heard, paramsOf, until });
}

/** A home, a git workspace, a scripted model, a server and a client. `config` is TOML for the top of the file. */
export async function startRig(scene = {}) {
  const { model, cwd, home, configure } = await setScene(scene);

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
    sent: () => textsIn(model.requests.at(-1)),
    outputs: () => outputsIn(model.requests.at(-1)),
  };
  await rig.restart();
  onTestFinished(async () => {
    await rig.server.close();
    await model.close();
    vi.unstubAllEnvs();
  });
  return rig;
}
