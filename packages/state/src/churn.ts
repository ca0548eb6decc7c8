import { clip, type EpiphanyThreadState as State } from '@epiphany/protocol';
import { amendAt } from './json.js';

const REWRITES_PER_WARNING = 4;
const FAILURES_BEFORE_WARNING = 3;

/** Tells the harness's warnings, which it may take back, from one that a patch wrote. */
const PREFIX = 'Churn: ';

export function rewriteWarnings(files: { path: string; writes?: number }[]): string[] {
  const rewritten = files.filter(({ writes = 1 }) => writes % REWRITES_PER_WARNING === 0);
  const [first] = rewritten;
  if (!first) return [];
  const others = rewritten.length > 1 ? ` (and ${rewritten.length - 1} more files as often)` : '';
  return [
    `${PREFIX}${first.path} has been rewritten ${first.writes} times${others}. The approach may need rethinking.`,
  ];
}

export function failureWarnings(command: string, failures: number): string[] {
  if (failures < FAILURES_BEFORE_WARNING) return [];
  return [
    `${PREFIX}\`${clip(command, 120)}\` has failed ${failures} times in a row. The cause may not be understood yet.`,
  ];
}

export function withWarning(state: State, [warning]: string[]): State {
  return warning ? amendAt(state, ['churn', 'warning'], warning) : state;
}

export function withoutOwnWarning(state: State): State {
  return state.churn?.warning?.startsWith(PREFIX) ? amendAt(state, ['churn', 'warning'], undefined) : state;
}
