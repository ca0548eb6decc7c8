import { clip, EpiphanyError, type HistoryItem } from '@epiphany/protocol';
import { recordPlan } from '@epiphany/state';
import type { Thread } from '../thread.js';
import { MAX_STEPS, planOf } from '../tools/update-plan.js';

const MAX_TITLE_LENGTH = 200;
const FENCED = /^ *(`{3,}|~{3,})[^]*?^ *\1/gm;
const NUMBERED = /^( *)(?:#+ +)?(?:\*\*)?(?:Step +)?(\d+)[.):](?:\*\*)? +(\S.*)$/gim;

/** The outermost numbered list of a message. Of several, such as findings, steps and questions, the longest. */
function numberedSteps(text: string): string[] {
  const entries = [...text.replace(FENCED, '').matchAll(NUMBERED)];
  const depth = entries.reduce((least, [, indent = '']) => Math.min(least, indent.length), Number.POSITIVE_INFINITY);
  const lists: string[][] = [];
  let previous = Number.POSITIVE_INFINITY;
  for (const [, indent = '', number, title = ''] of entries) {
    if (indent.length > depth + 1) continue;
    // Markdown lets every entry be numbered 1.
    if (Number(number) < previous) lists.push([]);
    previous = Number(number);
    lists.at(-1)?.push(clip(title.replaceAll('**', '').trim().replace(/:$/, ''), MAX_TITLE_LENGTH));
  }
  return lists.reduce((longest, list) => (list.length >= longest.length ? list : longest), []).slice(0, MAX_STEPS);
}

/** The steps that the model gave since the user last spoke: by `update_plan`, or else as a list in its answer. */
function stepsIn(history: readonly HistoryItem[]): string[] {
  const since = history.slice(history.findLastIndex(({ type }) => type === 'user') + 1);
  const outputs = new Map(since.flatMap((item) => (item.type === 'tool_output' ? [[item.call_id, item.output]] : [])));
  const plans = since.map((item) =>
    item.type === 'tool_call' ? planOf(item, outputs.get(item.call_id) ?? '') : undefined,
  );
  const called = plans.findLast((plan) => plan !== undefined)?.plan.map(({ step }) => step);
  return called ?? numberedSteps(since.findLast((item) => item.type === 'assistant')?.text ?? '');
}

/** What the user could accept now. None outside plan mode, during a turn, or if the model only asked something. */
export const proposedPlan = ({ view, settings }: Pick<Thread, 'view' | 'settings'>): string[] =>
  settings.planning && !view.openTurn ? stepsIn(view.conversation.history) : [];

/** Makes the proposed steps the subgoals, if the thread has a state, and ends plan mode. */
export async function acceptPlan(
  thread: Pick<Thread, 'view' | 'settings' | 'state' | 'configure'>,
  steps = proposedPlan(thread),
): Promise<string[]> {
  if (steps.length === 0) {
    throw new EpiphanyError('notFound', 'There is no plan to accept. Ask for one in plan mode, and let the turn end.');
  }
  const plan = steps.map((step, index) => ({ step, status: index === 0 ? 'inProgress' : 'pending' }) as const);
  if (thread.view.state) await thread.state.apply((state) => recordPlan(state, plan), { origin: 'user' });
  await thread.configure({ planning: false });
  return steps;
}
