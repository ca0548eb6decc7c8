import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { EpiphanyThreadState as State } from '@epiphany/protocol';
import { storeFile } from '@epiphany/rollout';
import { ruleChecks } from '@epiphany/state';
import { attempt } from '@epiphany/workspace';
import * as z from 'zod';
import type { Content, Look } from './content.js';
import { type Place, startOf } from './naming.js';

// How checks ended on each content, whichever thread ran them. It only tells whose doing a failure is, and verifies
// nothing, so it is a cache and needs no lock.

const MAX_RESULTS = 200;

const resultSchema = z.object({
  /** A failure is `doubtful` once the user has installed something, which no digest shows and which may have mended it. */
  result: z.enum(['passed', 'failed', 'blocked', 'doubtful']),
  /** Stands for what the sandbox let it do. */
  reach: z.string(),
});
const fileSchema = z.array(resultSchema.extend({ key: z.string(), at: z.number() }));
export type Result = z.infer<typeof resultSchema> & { command: string };

type Worktree = Place & { resultsFile: string; copy: unknown; content: Content };

const stored = ({ resultsFile }: Worktree): z.infer<typeof fileSchema> =>
  attempt(() => fileSchema.parse(JSON.parse(readFileSync(resultsFile, 'utf8')))) ?? [];

const shortDigest = (value: unknown): string => hash('sha256', JSON.stringify(value)).slice(0, 32);

const keyOf = (place: Place, state: State, command: string, digest: string): string =>
  shortDigest([startOf(state, place, command), command, digest]);

export function keepResult(
  worktree: Worktree,
  state: State,
  run: Pick<Result, 'command' | 'result'> & { digest: string; sandbox: unknown },
): void {
  if (worktree.copy) return;
  const key = keyOf(worktree, state, run.command, run.digest);
  const latest = { key, result: run.result, reach: shortDigest(run.sandbox), at: Date.now() };
  const all = [...stored(worktree).filter((other) => other.key !== key), latest];
  attempt(() => storeFile(worktree.resultsFile, JSON.stringify(all.slice(-MAX_RESULTS)), { durable: false }));
}

/** How the rules' checks last ended on the content that is there now. */
export async function knownResults(worktree: Worktree, state: State, taken?: Look): Promise<Result[]> {
  const commands = [...ruleChecks(state).keys()];
  const results = new Map((commands.length > 0 ? stored(worktree) : []).map((found) => [found.key, found]));
  const look = results.size > 0 && (taken ?? (await worktree.content.look()));
  if (!look) return [];
  const known = commands.flatMap((command) => {
    const found = results.get(keyOf(worktree, state, command, look.digest));
    return found ? { ...found, command } : [];
  });
  const failedAt = known.flatMap(({ result, at }) => (result === 'failed' ? at : []));
  const isDoubtful = failedAt.length > 0 && (await look.sight.installedAfter(Math.min(...failedAt)));
  return known.map(({ command, result, reach }) => ({
    command,
    result: result === 'failed' && isDoubtful ? 'doubtful' : result,
    reach,
  }));
}
