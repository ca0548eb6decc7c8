import { Readable, Writable } from 'node:stream';
import {
  type AgentContext,
  agent,
  type McpServer,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
} from '@agentclientprotocol/sdk';
import { AppServerClient, type Result, RpcError, type Transport } from '@epiphany/app-server-protocol';
import { clip } from '@epiphany/protocol';
import { relayApprovals } from './permissions.js';
import { relayEvents } from './relay-events.js';
import { invalid, serverOverrides } from './requests.js';
import { EditorSession } from './session.js';

export interface AcpOptions {
  /** A new connection to an app-server. */
  appServer: Transport;
  /** Epiphany's, for the editor to show. */
  version: string;
  /** By default, this process's own. */
  input?: Readable;
  output?: Writable;
}

const SUBGOAL_STATUSES = { active: 'inProgress', done: 'completed', pending: 'pending', blocked: 'pending' } as const;

/** A handler whose refusals keep their words. The SDK would turn them all into "Internal error". */
const worded =
  <Context, Answer>(handler: (context: Context) => Promise<Answer>) =>
  (context: Context): Promise<Answer> =>
    handler(context).catch((error: unknown) => {
      throw error instanceof RpcError ? new RequestError(-32603, error.message, error.data) : error;
    });

/** Serves the Agent Client Protocol to one editor, and resolves when it or the app-server has gone. */
export async function serveAcp(options: AcpOptions): Promise<void> {
  const { appServer, version, input = process.stdin, output = process.stdout } = options;
  const client = new AppServerClient(appServer);
  await client.initialize({ name: 'epiphany-acp', version });
  const sessions = new Map<string, EditorSession>();

  function sessionOf(id: string): EditorSession {
    const session = sessions.get(id);
    if (session) return session;
    throw invalid(`The session ${id} is not open. Call session/new or session/load first.`);
  }

  async function configOf(cwd: string, lent: McpServer[]): Promise<Record<string, unknown>> {
    if (lent.length === 0) return {};
    const { mcpServers } = await client.request('config/epiphany/status', {});
    const { servers } = await client.request('workspace/epiphany/setup', { cwd });
    return serverOverrides(lent, [...mcpServers, ...servers]);
  }

  function open(editor: AgentContext, loaded: Result<'thread/start'>, isNew: boolean): EditorSession {
    // Loaded again, it must still hear of a cancel for the prompt that it runs.
    const session = sessions.get(loaded.thread.id) ?? new EditorSession(client, editor, loaded, { isNew });
    sessions.set(session.id, session);
    // An editor knows the session only once it has our answer.
    setTimeout(() => void session.offerCommands());
    return session;
  }

  const connection = agent({ name: 'epiphany' })
    .onRequest('initialize', () => ({
      protocolVersion: PROTOCOL_VERSION,
      agentInfo: { name: 'epiphany', title: 'Epiphany', version },
      authMethods: [],
      agentCapabilities: {
        loadSession: true,
        promptCapabilities: { image: true, embeddedContext: true },
        mcpCapabilities: { http: true },
        sessionCapabilities: { list: {}, close: {} },
      },
    }))
    .onRequest(
      'session/new',
      worded(async ({ params: { cwd, mcpServers }, client: editor }) => {
        const start = { cwd, config: await configOf(cwd, mcpServers), source: { custom: 'acp' } };
        const { id: sessionId, modes } = open(editor, await client.request('thread/start', start), true);
        return { sessionId, modes };
      }),
    )
    .onRequest(
      'session/load',
      worded(async ({ params: { sessionId: threadId, cwd, mcpServers }, client: editor }) => {
        const loaded = await client.request('thread/resume', {
          threadId,
          cwd,
          config: await configOf(cwd, mcpServers),
        });
        const { turns, epiphanyState } = loaded.thread;
        const { feed, modes } = open(editor, loaded, turns.length === 0);
        feed.replay(turns);
        const steps = (epiphanyState?.subgoals ?? []).flatMap(({ title, status }) =>
          status === 'dropped' ? [] : { step: title, status: SUBGOAL_STATUSES[status] },
        );
        if (steps.length > 0) feed.plan(steps);
        return { modes };
      }),
    )
    .onRequest(
      'session/list',
      worded(async ({ params: { cwd, cursor } }) => {
        const query = { cwd, cursor, sortKey: 'updated_at' as const, sourceKinds: ['cli'] };
        const { data, nextCursor } = await client.request('thread/list', query);
        const listed = data.map((thread) => ({
          sessionId: thread.id,
          cwd: thread.cwd,
          title: thread.name ?? clip(thread.preview.replace(/\s+/g, ' '), 100),
          updatedAt: new Date(thread.updatedAt * 1000).toISOString(),
        }));
        return { sessions: listed, nextCursor };
      }),
    )
    .onRequest(
      'session/close',
      worded(async ({ params: { sessionId: threadId } }) => {
        await sessionOf(threadId).close();
        sessions.delete(threadId);
        return {};
      }),
    )
    .onRequest(
      'session/set_mode',
      worded(async ({ params: { sessionId, modeId } }) => {
        await sessionOf(sessionId).setMode(modeId);
        return {};
      }),
    )
    .onRequest(
      'session/prompt',
      worded(async ({ params: { sessionId, prompt } }) => ({ stopReason: await sessionOf(sessionId).prompt(prompt) })),
    )
    .onNotification('session/cancel', ({ params }) => sessions.get(params.sessionId)?.cancel())
    .connect(ndJsonStream(Writable.toWeb(output), Readable.toWeb(input)));

  relayEvents(client, sessions);
  relayApprovals(client, connection.client, (threadId, itemId) => sessions.get(threadId)?.feed.shown(itemId));
  await Promise.race([connection.closed, client.closed]);
  connection.close();
  client.close();
}
