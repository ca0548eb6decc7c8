import {
  anchoredRecords,
  type CodeRef,
  type EpiphanyThreadState,
  type Evidence,
  type Finish,
  type Graph,
  type Invariant,
  isOutOfDate,
  isStale,
  type Standing,
  type Subgoal,
  standingOf,
} from '@epiphany/protocol';
import { bold, cyan, dim, green, red, yellow } from '../terminal/style.js';
import { count, dotted, indent, lines, marked, oneLine, paragraphs } from './layout.js';

const SHOWN_PER_LIST = 10;

export const section = (title: string, entries: string[] = []): string =>
  entries.length > 0 ? lines(bold(title), indent(lines(entries))) : '';

function latest(oldestFirst: string[] = []): string[] {
  const earlier = oldestFirst.length - SHOWN_PER_LIST;
  return earlier > 0 ? [dim(`… ${earlier} earlier`), ...oldestFirst.slice(earlier)] : oldestFirst;
}

function formatRef(ref: CodeRef): string {
  const { path, start_line: start, end_line: end } = ref;
  const place = `${path}${start ? `:${start}` : ''}${start && end && end !== start ? `-${end}` : ''}`;
  return isOutOfDate(ref) ? yellow(`${place} (${ref.freshness})`) : dim(place);
}

const formatRefs = (refs: CodeRef[] = []): string => refs.map(formatRef).join(', ');

const SUBGOAL_MARKS = { pending: '·', active: cyan('▸'), blocked: red('!'), done: green('✓'), dropped: dim('×') };
const STANDINGS: Record<Standing, { mark: string; label: string }> = {
  assumed: { mark: '·', label: 'assumed' },
  verified: { mark: green('✓'), label: 'verified' },
  violated: { mark: red('✗'), label: 'violated' },
  vouched: { mark: '·', label: 'on your word' },
  outdated: { mark: yellow('?'), label: 'out of date' },
  blocked: { mark: yellow('!'), label: 'could not run' },
};
const FINISH_COLOURS = { passed: green, failed: red, unchecked: yellow };
const FINISH_MARKS = { passed: '✓', failed: '✗', unchecked: '!' };
const CHANGE_MARKS = { added: green('A'), modified: yellow('M'), deleted: red('D') };

const formatSubgoal = ({ id, title, status, summary }: Subgoal): string =>
  marked(SUBGOAL_MARKS[status], lines(`${title}  ${dim(dotted(id, status))}`, dim(summary ?? '')));

export function formatInvariant(invariant: Invariant): string {
  const { id, description, origin, check, protect, proposed_check: proposed, blocked, code_refs } = invariant;
  const { mark, label } = STANDINGS[standingOf(invariant)];
  return marked(
    mark,
    lines(
      `${description}  ${dim(dotted(id, label, origin === 'model' && "the model's"))}`,
      check && dim(`check: ${check}`),
      blocked && yellow(oneLine(blocked, 200)),
      proposed && dim(`the model proposes the check: ${proposed}`),
      protect && dim(`protects: ${protect.join(', ')}`),
      formatRefs(code_refs),
    ),
  );
}

export const formatFinish = ({ verdict, text }: Finish): string =>
  marked(FINISH_COLOURS[verdict](FINISH_MARKS[verdict]), `${bold('Epiphany:')} ${FINISH_COLOURS[verdict](text)}`);

export const formatFile = ({ path, change }: { path: string; change: keyof typeof CHANGE_MARKS }): string =>
  marked(CHANGE_MARKS[change], path);

export function formatCheck(check: Pick<Evidence, 'command' | 'exit_code' | 'current' | 'blocked'>): string {
  const command = oneLine(check.command ?? '');
  if (check.blocked) return marked(yellow('!'), `${command}  ${yellow(`could not run: ${check.blocked}`)}`);
  const passed = check.exit_code === 0;
  const verdict = dim(passed ? 'passed' : `failed with exit ${check.exit_code}`);
  const outdated = check.current === false ? yellow(' (the code has changed since)') : '';
  const mark = !passed ? red('✗') : outdated ? yellow('?') : green('✓');
  return marked(mark, `${command}  ${verdict}${outdated}`);
}

export function formatGraph({ nodes = [], edges = [] }: Graph = {}): string[] {
  const outgoing = new Map<string, string[]>(nodes.map(({ id }) => [id, []]));
  for (const { source_id, target_id, kind, label } of edges) {
    outgoing.get(source_id)?.push(`→ ${target_id} ${dim(label ?? kind)}`);
  }
  return nodes.map(({ id, title, purpose, code_refs }) =>
    marked('·', lines(`${cyan(title)}  ${dim(id)}`, purpose, formatRefs(code_refs), outgoing.get(id))),
  );
}

export function summariseMap(state: EpiphanyThreadState): string {
  const graphs = [state.graphs?.architecture, state.graphs?.dataflow];
  const size = (part: 'nodes' | 'edges') => graphs.reduce((sum, graph) => sum + (graph?.[part]?.length ?? 0), 0);
  if (size('nodes') === 0) return '';
  const stale = anchoredRecords(state).filter(isStale).length;
  const sizes = `${count(size('nodes'), 'node')}, ${count(size('edges'), 'edge')}`;
  return stale > 0 ? `${sizes}, ${yellow(`${stale} stale`)}` : sizes;
}

function formatFrontier(state: EpiphanyThreadState): string[] {
  const active = new Set(state.graph_frontier?.active_node_ids);
  const nodes = [state.graphs?.architecture, state.graphs?.dataflow].flatMap((graph) => graph?.nodes ?? []);
  return [summariseMap(state), ...formatGraph({ nodes: nodes.filter(({ id }) => active.has(id)) })].filter(Boolean);
}

/** The state for a person: whole where the user decides (objective, plan, rules), and the latest of the rest. */
export function formatState(state: EpiphanyThreadState): string {
  const { ledger, scratch, churn, intent } = state;
  const present = (...texts: (string | undefined)[]) => texts.filter((text) => text !== undefined);
  const requests = ledger?.requests?.map(({ text, status }) => marked('›', `${oneLine(text, 100)}  ${dim(status)}`));
  const observations = state.observations?.map(({ id, summary, status, vouched, code_refs }) =>
    marked('·', lines(`${summary}  ${dim(dotted(id, status, vouched && 'on your word'))}`, formatRefs(code_refs))),
  );
  const claims = state.recent_evidence
    ?.filter((evidence) => evidence.command === undefined)
    .map(({ id, summary, status, origin }) => marked('·', `${summary}  ${dim(dotted(id, status, origin))}`));
  const unexplained = churn?.unexplained_writes ? count(churn.unexplained_writes, 'unexplained write') : undefined;
  return paragraphs(
    dim(dotted(`Revision ${state.revision}`, `${state.mode?.name ?? 'observe'} mode`)),
    section('Objective', present(state.objective)),
    section('Subgoals', state.subgoals?.map(formatSubgoal)),
    section('Invariants', state.invariants?.map(formatInvariant)),
    section('Intent', present(intent?.reason, intent?.paths?.join(', '))),
    section('Requests', latest(requests)),
    section('Changed files', latest(ledger?.files?.map(formatFile))),
    section(
      'Changed by a command or by someone else',
      latest(
        ledger?.uncertain_files?.map((file) => `${formatFile(file)}  ${dim(`changed while \`${file.command}\` ran`)}`),
      ),
    ),
    section('Checks', latest(ledger?.checks?.map(formatCheck))),
    section('Map', formatFrontier(state)),
    section('Observations', latest(observations?.reverse())),
    section('Evidence', latest(claims?.reverse())),
    section('Scratch', present(scratch?.summary, scratch?.hypothesis, scratch?.next_probe, ...(scratch?.notes ?? []))),
    section('Churn', present(churn?.understanding_status, churn?.warning && yellow(churn.warning), unexplained)),
  );
}
