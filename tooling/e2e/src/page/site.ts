import { AppServerClient, webSocketTransport } from '@epiphany/app-server-protocol';
import { makeFolder, makeRepository, writeFiles, type Files } from '@epiphany/test-kit';
import { configFor, type Script, startScriptedModel } from '@epiphany/test-kit/model';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { startUi } from './launch.js';

export interface SiteOptions {
  /** Without it, no model is set up. */
  script?: Script[];
  approvalPolicy?: 'never' | 'untrusted';
}

/** The cookie that the printed address sets. */
export async function cookieFor(url: URL): Promise<string> {
  const response = await fetch(url, { redirect: 'manual' });
  return response.headers.getSetCookie()[0]?.split(';')[0] ?? '';
}

/** A real `epiphany ui` on a repository of these files, with a second client beside the page. All end with the test. */
export async function startSite(files: Files, { script, approvalPolicy = 'never' }: SiteOptions = {}) {
  const place = { cwd: makeRepository(files), home: makeFolder() };
  const model = await startScriptedModel(script, { fallback: 'Done.' });
  onTestFinished(() => model.close());
  // The sandbox has tests of its own, and these must run where there is none.
  const approval = `approval_policy = "${approvalPolicy}"`;
  const config = script
    ? configFor(model, { config: `${approval}\nmodel_context_window = 1000000` })
    : `${approval}\nsandbox_mode = "danger-full-access"`;
  writeFiles(place.home, { 'config.toml': config });

  const { url, stop } = await startUi(place);
  onTestFinished(async () => {
    await stop();
  });
  const headers = { cookie: await cookieFor(url), origin: url.origin };
  const client = new AppServerClient(webSocketTransport(new WebSocket(`ws://${url.host}/`, { headers })));
  await client.initialize({ name: 'test', version: '1' });

  const update = (threadId: string, patch: object) => client.request('thread/epiphany/update', { threadId, patch });
  return {
    ...place,
    url,
    model,
    client,
    update,
    async startThread(patch: object = { mode: { name: 'observe' } }): Promise<string> {
      const { thread } = await client.request('thread/start', {});
      await update(thread.id, patch);
      return thread.id;
    },
    async runTurn(threadId: string, text: string): Promise<void> {
      let stopListening = (): void => {};
      const completed = new Promise((resolve) => (stopListening = client.on('turn/completed', resolve)));
      await client.request('turn/start', { threadId, input: [{ type: 'text', text }] });
      await completed.finally(stopListening);
    },
    stateOf: async (threadId: string) => (await client.request('thread/epiphany/read', { threadId })).epiphanyState,
  };
}
