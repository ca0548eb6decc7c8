import type { AppServerClient, Params } from '@epiphany/app-server-protocol';
import type { Evidence, Invariant } from '@epiphany/protocol';
import { type Detail, formatOutput } from '../format/item.js';
import { lines } from '../format/layout.js';
import { formatCheck } from '../format/state.js';

export interface CheckResult {
  evidence: Evidence;
  output: string;
}

/** One invariant for each distinct check, since running a command settles every invariant that has it. */
export const distinctChecks = (invariants: Invariant[] = []): Invariant[] => [
  ...new Map(invariants.filter(({ check }) => check).map((invariant) => [invariant.check, invariant])).values(),
];

export async function runCheck(client: AppServerClient, params: Params<'thread/epiphany/check'>): Promise<CheckResult> {
  const { evidence } = await client.request('thread/epiphany/check', params);
  const { output } = await client.request('thread/epiphany/output', {
    threadId: params.threadId,
    evidenceId: evidence.id,
  });
  return { evidence, output: output ?? '' };
}

/** The verdict, with the output of a failure. */
export const formatCheckResult = ({ evidence, output }: CheckResult, detail: Detail): string =>
  lines(formatCheck(evidence), evidence.status !== 'ok' && formatOutput(output, detail));
