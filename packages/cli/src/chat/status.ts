import { activeSubgoal, type TokenUsage } from '@epiphany/protocol';
import { visibleWidth } from '@mariozechner/pi-tui';
import { count, dotted, duration, oneLine } from '../format/layout.js';
import { bold, cyan, dim, red, yellow } from '../terminal/style.js';
import type { Conversation } from './conversation.js';
import { fit } from './theme.js';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
export const SPINNER_MS = 100;

function contextLeft(usage: TokenUsage | undefined): string {
  if (!usage?.last.totalTokens) return dim('100% context left');
  if (!usage.modelContextWindow) return dim(`${count(usage.last.totalTokens, 'token')} in context`);
  const percent = Math.max(0, Math.round(100 * (1 - usage.last.totalTokens / usage.modelContextWindow)));
  return (percent < 20 ? yellow : dim)(`${percent}% context left`);
}

/** Two rows: what the thread is after, if it has said; then what it runs on, or a passing hint. */
export function statusRows(
  { state, usage, model, provider, effort, preset, planning, lacksModel }: Conversation,
  hint: string,
  width: number,
): string[] {
  const subgoals = state?.subgoals ?? [];
  const active = state && activeSubgoal(state);
  const done = subgoals.filter(({ status }) => status === 'done').length;
  const subgoal = active ? `▸ ${oneLine(active.title, width >> 1)} ${dim(`${done}/${subgoals.length}`)}` : '';
  const objective = oneLine(state?.objective ?? '', Math.max(10, width - visibleWidth(fit(subgoal, width)) - 2));
  const goal = [objective, cyan(subgoal)].filter(Boolean).join(' ');

  const violated = state?.invariants?.filter(({ status }) => status === 'violated').length ?? 0;
  const settings = dotted(
    contextLeft(usage),
    violated > 0 && red(`${count(violated, 'invariant')} violated`),
    state?.mode?.name === 'enforce' && yellow('enforce'),
    planning && cyan('plan mode'),
    !planning && preset?.sandbox === 'danger-full-access' && yellow('no sandbox'),
    !planning && preset?.sandbox === 'read-only' && dim('read-only'),
    lacksModel ? yellow('no model') : dim(oneLine(`${model || provider} ${effort ?? ''}`)),
  );
  return [goal, hint ? yellow(hint) : settings].filter(Boolean).map((row) => fit(` ${row}`, width));
}

export interface Activity {
  label: string;
  since: number;
  interruptible: boolean;
}

export function activityRow({ label, since, interruptible }: Activity, width: number): string {
  const elapsed = Date.now() - since;
  const frame = SPINNER.charAt(Math.floor(elapsed / SPINNER_MS) % SPINNER.length);
  const notes = dotted(duration(elapsed), interruptible && 'Esc interrupts');
  return fit(`${cyan(frame)} ${bold(label)} ${dim(notes)}`, width);
}
