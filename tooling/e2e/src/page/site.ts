import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AppServerClient, webSocketTransport } from '@epiphany/app-server-protocol';
import { commitAll, git, makeFolder, makeRepository, writeFiles, type Files } from '@epiphany/test-kit';
import { configFor, type Script, startScriptedModel } from '@epiphany/test-kit/model';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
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

type Defer = (end: () => Promise<unknown> | void) => void;

async function openSite(
  place: { cwd: string; home: string },
  { script, approvalPolicy = 'never' }: SiteOptions,
  defer: Defer,
) {
  const model = await startScriptedModel(script, { fallback: 'Done.' });
  defer(() => model.close());
  // The sandbox has tests of its own, and these must run where there is none.
  const approval = `approval_policy = "${approvalPolicy}"`;
  const config = script
    ? configFor(model, { config: `${approval}\nmodel_context_window = 1000000` })
    : `${approval}\nsandbox_mode = "danger-full-access"`;
  writeFiles(place.home, { 'config.toml': config });

  const { url, stop } = await startUi(place);
  defer(stop);
  const headers = { cookie: await cookieFor(url), origin: url.origin };
  const client = new AppServerClient(webSocketTransport(new WebSocket(`ws://${url.host}/`, { headers })));
  await client.initialize({ name: 'test', version: '1' });

  const update = (threadId: string, patch: object) => client.request('thread/epiphany/update', { threadId, patch });
  return {
    ...place,
    url,
    stop,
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

export type Site = Awaited<ReturnType<typeof openSite>>;

/** A real `epiphany ui` on a repository of these files, with a second client beside the page. All end with the test. */
export const startSite = (files: Files, options: SiteOptions = {}): Promise<Site> =>
  openSite({ cwd: makeRepository(files), home: makeFolder() }, options, (end) =>
    onTestFinished(async () => {
      await end();
    }),
  );

/** The same for a whole suite. It is filled in before the first test. */
export function useSite(files: Files, options: SiteOptions = {}): Site {
  const site = {};
  const ends: Parameters<Defer>[0][] = [];
  beforeAll(async () => {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'epiphany-test-')));
    ends.push(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
    const place = { cwd: join(root, 'shop'), home: join(root, 'home') };
    writeFiles(place.cwd, files);
    git(place.cwd, 'init', '-q', '-b', 'main');
    commitAll(place.cwd);
    Object.assign(site, await openSite(place, options, (end) => ends.push(end)));
  });
  afterAll(async () => {
    for (const end of ends.toReversed()) await end();
  });
  return site as Site;
}
