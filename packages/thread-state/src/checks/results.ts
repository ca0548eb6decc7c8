import { readFileSync } from 'node:fs';
import type { EpiphanyThreadState as State } from '@epiphany/protocol';
import { sha256, storeFile } from '@epiphany/rollout';
import { ruleChecks } from '@epiphany/state';
import { attempt } from '@epiphany/workspace';
import * as z from 'zod';
import { type Place, startOf } from './naming.js';

// How checks ended on each content, whichever thread ran them. It only tells whose doing a failure is, and verifies
// nothing, so it is a cache and needs no lock.

const MAX_RESULTS = 200;

const resultSchema = z.enum(['passed', 'passedUnconfined', 'failed', 'blocked']);
const fileSchema = z.array(z.object({ key: z.string(), result: resultSchema }));
export type Result = z.infer<typeof resultSchema>;

type Worktree = Place & { resultsFile: string; copy: unknown };

const stored = ({ resultsFile }: Worktree): z.infer<typeof fileSchema> =>
  attempt(() => fileSchema.parse(JSON.parse(readFileSync(resultsFile, 'utf8')))) ?? [];

const keyOf = (place: Place, state: State, command: string, digest: string): string =>
  sha256(JSON.stringify([startOf(state, place, command), command, digest])).slice(0, 32);

export function keepResult(
  worktree: Worktree,
  state: State,
  { command, digest, result }: { command: string; digest: string; result: Result },
): void {
  if (worktree.copy) return;
  const key = keyOf(worktree, state, command, digest);
  const all = [...stored(worktree).filter((other) => other.key !== key), { key, result }];
  attempt(() => storeFile(worktree.resultsFile, JSON.stringify(all.slice(-MAX_RESULTS)), { durable: false }));
}

/** How the rules' checks last ended on the content that is there now. `look` is called only if anything is known. */
export async function knownResults(
  worktree: Worktree,
  state: State,
  look: () => Promise<string | undefined>,
): Promise<[command: string, result: Result][]> {
  const commands = [...ruleChecks(state).keys()];
  const results = new Map((commands.length > 0 ? stored(worktree) : []).map(({ key, result }) => [key, result]));
  const digest = results.size > 0 && (await look());
  return commands.flatMap((command) => {
    const result = digest && results.get(keyOf(worktree, state, command, digest));
    return result ? [[command, result]] : [];
  });
}
