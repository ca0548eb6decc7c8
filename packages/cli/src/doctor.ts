import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { AppServerClient } from '@epiphany/app-server-protocol';
import { anchoredRecords, isObject, isOutOfDate, messageOf } from '@epiphany/protocol';
import { sandboxStatus } from '@epiphany/sandbox';
import { count } from './format/layout.js';
import { showIndexing } from './threads/connect.js';
import { lacksAnchor } from './threads/map.js';

export interface Finding {
  name: string;
  /** With a warning Epiphany works, but lacks something. */
  status: 'ok' | 'warning' | 'problem';
  detail: string;
}

/** Returns what it found to be well, or a warning; and throws a problem. */
type Probe = (client: AppServerClient) => Promise<string | { warning: string }>;

const probes: Record<string, Probe> = {
  async Config(client) {
    const { path, error, idleKeys } = await client.request('config/epiphany/status', {});
    if (error) throw new Error(error);
    if (idleKeys.length > 0) return { warning: ['These keys have no effect:', ...idleKeys].join('\n') };
    return existsSync(path) ? path : `None at ${path}, so the defaults apply.`;
  },

  async Home(client) {
    const { home } = await client.request('config/epiphany/status', {});
    try {
      await mkdir(home, { recursive: true, mode: 0o700 });
      await rmdir(await mkdtemp(join(home, 'doctor-')));
    } catch (error) {
      throw new Error(`Threads cannot be stored: ${messageOf(error)}. Mend that folder, or set EPIPHANY_HOME.`);
    }
    return home;
  },

  async Model(client) {
    const {
      modelProvider,
      model,
      contextWindow,
      served = [],
    } = await client.request('model/epiphany/resolve', { probe: true });
    const found = `${model}, from ${modelProvider}`;
    // A provider may know a model by more names than it lists.
    if (!served.includes(model)) {
      return {
        warning: `${found}, which does not list it. It lists: ${served.slice(0, 8).join(', ') || 'none'}.`,
      };
    }
    if (contextWindow) return `${found}, with a window of ${count(contextWindow, 'token')}`;
    return { warning: `${found}. Set model_context_window, so that compaction comes before an overflow.` };
  },

  async Sandbox() {
    const status = await sandboxStatus();
    return status.available ? status.kind : { warning: `${status.reason} Until then, every command needs approval.` };
  },

  Git: () =>
    promisify(execFile)('git', ['--version']).then(
      ({ stdout }) => stdout.trim(),
      () => ({ warning: 'Not found, so undo cannot restore files. Install git.' }),
    ),

  async Index(client) {
    showIndexing(client);
    const { indexSummary } = await client.request('workspace/epiphany/retrieve', { query: 'readme', limit: 1 });
    const { indexedFileCount: indexed, skippedFileCount: skipped } = indexSummary;
    return `${count(indexed, 'file')} in this folder${skipped > 0 ? `, and ${skipped} not searched as text` : ''}`;
  },

  async Embeddings(client) {
    const { search } = (await client.request('config/read', {})).config;
    const { embeddings } = (await client.request('workspace/epiphany/index', { dryRun: true })).indexSummary;
    if (!embeddings && isObject(search) && search.qdrant)
      return { warning: '[search.qdrant] does nothing without [search.embeddings].' };
    if (!embeddings) return 'None, so search goes by words and sends nothing anywhere.';
    const { model, store, pendingChunkCount, reason } = embeddings;
    if (reason) return { warning: `${reason} Until then, words answer alone.` };
    const found = `${model}, kept ${store === 'qdrant' ? 'in Qdrant' : 'locally'}`;
    if (!pendingChunkCount) return found;
    return { warning: `${found}, lacks ${count(pendingChunkCount, 'chunk')}. \`epiphany index\` embeds them.` };
  },

  async Map(client) {
    const { cwd, map, mapError } = await client.request('workspace/epiphany/read', {});
    if (mapError) throw new Error(mapError);
    if (!map) return 'None in this folder. `epiphany init` drafts one.';
    const refs = anchoredRecords(map).flatMap(({ code_refs = [] }) => code_refs);
    const stale = refs.filter(isOutOfDate).length;
    if (stale > 0)
      return { warning: `The code has moved on under ${count(stale, 'ref')}. \`epiphany map check\` says where.` };
    const unanchored = refs.filter((ref) => lacksAnchor(cwd, ref)).length;
    if (unanchored === 0) return 'True to the code';
    return { warning: `${count(unanchored, 'ref')} cannot be checked before \`epiphany map reanchor\`.` };
  },
};

/** Tests each part of the set-up in turn. A problem in one does not keep the others from being tested. */
export async function* diagnose(client: AppServerClient): AsyncGenerator<Finding> {
  const problems = new Set<string>();
  for (const [name, run] of Object.entries(probes)) {
    try {
      const found = await run(client);
      yield typeof found === 'string'
        ? { name, status: 'ok', detail: found }
        : { name, status: 'warning', detail: found.warning };
    } catch (error) {
      const detail = messageOf(error);
      yield { name, status: 'problem', detail: problems.has(detail) ? 'Not tested, for the problem above.' : detail };
      problems.add(detail);
    }
  }
}
