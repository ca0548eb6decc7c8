import { utimesSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { EpiphanyError, isInside, messageOf, type RolloutRecord } from '@epiphany/protocol';
import { Blobs, Home, indexOfTurn, RolloutFile, ThreadStore } from '@epiphany/rollout';
import { realPath } from '@epiphany/workspace';
import { type CodexFile, CodexHome } from './codex-home.js';
import { convert } from './convert.js';

export interface ImportReport {
  /** These three list thread ids. An `extended` thread was here already, and has gone on in Codex since. */
  imported: string[];
  extended: string[];
  unchanged: string[];
  /** Threads with no turn, and those of sub-agents, which Codex does not list either. */
  ignored: string[];
  skipped: { path: string; reason: string }[];
  /** Lines that could not be read, counted from 1. The thread came in without them. */
  damaged: { path: string; lines: number[] }[];
}

type Outcome = 'imported' | 'extended' | 'unchanged' | 'ignored';

const turnIds = (records: readonly RolloutRecord[]): string[] =>
  records.flatMap(({ type, payload }) => (type === 'turn_started' ? [payload.turn_id] : []));

/** The turns that Codex has added since an earlier import. They can follow only if ours has not gone its own way. */
function laterRecords(ours: readonly RolloutRecord[], theirs: readonly RolloutRecord[]): RolloutRecord[] {
  const [known, all] = [turnIds(ours), turnIds(theirs)];
  const seen = new Set(known);
  const firstNew = all.find((id) => !seen.has(id));
  if (!firstNew) return [];
  if (known.some((id, index) => id !== all[index]) || ours.some(({ type }) => type === 'rolled_back')) {
    throw new EpiphanyError(
      'revisionConflict',
      'Its new turns do not follow from the thread as it is here, which is left as it was.',
    );
  }
  return theirs.slice(indexOfTurn(theirs, firstNew));
}

async function extend(path: string, records: readonly RolloutRecord[]): Promise<Outcome> {
  const rollout = new RolloutFile(path);
  try {
    return await rollout.locked(async (news) => {
      const later = laterRecords(news.records, records);
      if (later.length === 0) return 'unchanged';
      rollout.write(later);
      await rollout.sync();
      return 'extended';
    });
  } finally {
    rollout.close();
  }
}

async function importThread(
  { store, blobs }: { store: ThreadStore; blobs: Blobs },
  codex: CodexHome,
  file: CodexFile,
  known: { name: string | undefined; path: string | undefined },
): Promise<Outcome> {
  const thread = codex.read(file);
  const { source } = thread.meta;
  if (typeof source === 'object' && 'subagent' in source) return 'ignored';
  const records = convert(thread, known.name, blobs);
  if (turnIds(records).length === 0) return 'ignored';

  const path = known.path ?? store.create(thread.meta.id, records, { durable: true, archived: file.archived });
  const outcome = known.path ? await extend(path, records) : 'imported';
  // Lists take the time of a thread's last change from its file.
  const changedAt = new Date(records.at(-1)?.timestamp ?? thread.meta.timestamp);
  if (outcome !== 'unchanged') utimesSync(path, changedAt, changedAt);
  return outcome;
}

/** Copies the threads of a Codex home into Epiphany's. It can be run again at any time. */
export async function importCodex(from: string, options: { home?: string } = {}): Promise<ImportReport> {
  const home = new Home(options.home);
  const [store, blobs] = [new ThreadStore(home), new Blobs(home)];
  const codex = new CodexHome(resolve(from));
  if (isInside(realPath(codex.root), realPath(home.root))) {
    throw new EpiphanyError(
      'invalidParams',
      `Epiphany's home, ${home.root}, lies in Codex's, which an import never writes to. Set EPIPHANY_HOME to another folder.`,
    );
  }
  const names = codex.names();
  const ours = [...store.paths(true), ...store.paths(false)];
  const paths = new Map(ours.map((path) => [basename(path, '.jsonl').slice(-36), path]));
  const skipped = codex.strays.map((path) => ({ path, reason: "Its name is not a Codex rollout's." }));
  const report: ImportReport = { imported: [], extended: [], unchanged: [], ignored: [], skipped, damaged: [] };

  for (const file of codex.liveFiles()) {
    const id = file.threadId;
    try {
      report[await importThread({ store, blobs }, codex, file, { name: names.get(id), path: paths.get(id) })].push(id);
    } catch (error) {
      // One thread's fault must not cost the others, but a full disk would fail them all.
      if (error instanceof EpiphanyError && error.code === 'storageFailed') throw error;
      skipped.push({ path: file.path, reason: messageOf(error) });
    }
  }
  return { ...report, damaged: [...codex.damage].map(([path, lines]) => ({ path, lines })) };
}
