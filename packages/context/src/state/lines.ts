import {
  type AnchoredRecord,
  type EpiphanyThreadState as State,
  type Evidence,
  type GraphEdge,
  type GraphLink,
  type GraphNode,
  type Invariant,
  isOutOfDate,
  isStale,
  type LedgerCheck,
  type LedgerRequest,
  type Observation,
  type Subgoal,
  standingOf,
  withLatestRun,
} from '@epiphany/protocol';
import { clipBytes } from '../bytes.js';
import { oneLine } from '../fragment.js';

// One line for each record. What the harness vouches for comes first, in brackets, and stored text only after that:
// so the text cannot forge a mark, and clipping the line cannot lose one.

const MAX_REFS = 3;

/** Stored text as part of a line. */
export function words(text: string, bytes: number): string {
  return clipBytes(oneLine(text.slice(0, bytes + 1)), bytes);
}

export function name(id: string): string {
  return words(id, 100);
}

type Part = string | false | undefined;

export function joined(separator: string, ...parts: Part[]): string {
  return parts.filter(Boolean).join(separator);
}

export function labelled(label: string, text: string | undefined, bytes = 200): Part {
  return text && `${label}: ${words(text, bytes)}`;
}

export function listed(label: string, items: readonly string[] = [], most = 8): Part {
  const rest = items.length > most && `and ${items.length - most} more`;
  return items.length > 0 && `${label}: ${joined(', ', ...items.slice(0, most).map(name), rest)}`;
}

export function marked(marks: Part[], ...parts: Part[]): string {
  return `- [${joined(', ', ...marks)}] ${joined(' | ', ...parts)}`;
}

const staleMark = (record: AnchoredRecord): Part => isStale(record) && 'stale';

export function refsOf({ code_refs: refs = [] }: AnchoredRecord): Part {
  const shown = [...refs.filter(isOutOfDate), ...refs.filter((ref) => !isOutOfDate(ref))]
    .slice(0, MAX_REFS)
    .map((ref) => {
      const lines =
        ref.start_line === undefined ? '' : `:${joined('-', String(ref.start_line), ref.end_line?.toString())}`;
      const why = isOutOfDate(ref) && (ref.freshness === 'missing' ? '(missing)' : '(edited since)');
      return joined(' ', words(ref.path, 160) + lines, ref.symbol && name(ref.symbol), why);
    });
  return (
    refs.length > 0 && `at ${joined(', ', ...shown, refs.length > MAX_REFS && `and ${refs.length - MAX_REFS} more`)}`
  );
}

const command = (text: string): string => `\`${words(text, 200)}\``;

export function subgoalLine({ id, title, status, summary }: Subgoal, place?: string): string {
  return marked([status, place], `${name(id)}: ${words(title, 240)}`, summary && words(summary, 160));
}

function standingMark(shown: Invariant): string {
  const standing = standingOf(shown);
  if (standing === 'violated' && shown.current === false) return 'violated before the code changed';
  if (standing === 'outdated') return 'passed before the code changed';
  if (standing === 'vouched') return "on the user's word";
  return standing === 'blocked' ? 'its check could not run' : standing;
}

/** The description is never clipped. The lean form leaves out everything else that can be long. */
export function invariantLine(invariant: Invariant, checks: readonly LedgerCheck[], lean = false): string {
  const { id, description, origin, check, rationale } = invariant;
  const marks = [
    standingMark(withLatestRun(invariant, checks)),
    origin === 'user' && "user's rule",
    staleMark(invariant),
  ];
  const details = lean
    ? []
    : [
        check && `check: ${command(check)}`,
        origin === 'user' && listed('read-only', invariant.protect, 5),
        refsOf(invariant),
        labelled('why', rationale, 120),
      ];
  return marked(marks, `${name(id)}: ${oneLine(description)}`, ...details);
}

export function requestLine({ text, status, steer }: LedgerRequest, elsewhere: boolean): string {
  const marks = [
    status,
    status === 'answered' && 'finished',
    steer !== undefined && 'steer',
    elsewhere && 'another conversation',
  ];
  return marked(marks, words(text, { open: 700, interrupted: 300, failed: 300, answered: 160 }[status]));
}

function resultMarks({
  exit_code: exitCode,
  current,
  blocked,
}: Pick<Evidence, 'exit_code' | 'current' | 'blocked'>): Part[] {
  if (blocked) return ['could not run in the sandbox'];
  return [
    exitCode === 0 ? 'passed' : `failed with exit ${exitCode}`,
    current !== undefined && (current ? 'current' : 'outdated'),
  ];
}

export function checkLine(check: LedgerCheck): string {
  const { failures = 0 } = check;
  return marked([...resultMarks(check), failures > 1 && `${failures} failures in a row`], command(check.command));
}

export function nodeLine(node: GraphNode, graph: string): string {
  const { id, title, purpose, mechanism, metaphor, status } = node;
  const details = [labelled('how', mechanism), labelled('like', metaphor, 80), labelled('status', status, 40)];
  return marked(
    [graph, staleMark(node)],
    `${name(id)}: ${words(title, 100)}`,
    purpose && words(purpose, 200),
    refsOf(node),
    ...details,
  );
}

export function edgeLine(edge: GraphEdge, graph: string): string {
  const { id, source_id: from, target_id: to, kind, label, mechanism } = edge;
  const ends = `${name(id)}: ${name(from)} -> ${name(to)} (${words(kind, 40)})`;
  return marked(
    [graph, staleMark(edge)],
    ends,
    label && words(label, 100),
    refsOf(edge),
    labelled('how', mechanism, 120),
  );
}

export function linkLine(link: GraphLink): string {
  const ends = `${name(link.id)}: ${name(link.dataflow_node_id)} -> ${name(link.architecture_node_id)}`;
  return marked(
    ['dataflow to architecture', staleMark(link)],
    ends,
    link.relationship && words(link.relationship, 100),
    refsOf(link),
  );
}

export function observationLine(observation: Observation, { graph_frontier: frontier }: State): string {
  const { id, summary, status, evidence_ids: evidence } = observation;
  const open = [
    frontier?.open_question_ids?.includes(id) && 'open question',
    frontier?.open_gap_ids?.includes(id) && 'open gap',
  ];
  return marked(
    [observation.vouched ? `${status} on the user's word` : status, ...open, staleMark(observation)],
    `${name(id)}: ${words(summary, 240)}`,
    refsOf(observation),
    listed('evidence', evidence, 3),
  );
}

export function evidenceLine(evidence: Evidence): string {
  const { id, origin, status, kind, summary, changed_files: changed } = evidence;
  if (origin === 'harness' && evidence.command !== undefined) {
    const ran = `${name(id)}: ${command(evidence.command)}`;
    return marked(
      ['run by Epiphany', ...resultMarks(evidence)],
      ran,
      words(summary, 140),
      listed('after changes to', changed, 3),
    );
  }
  const marks = [`reported by the ${origin === 'user' ? 'user' : 'model'}`, status, staleMark(evidence)];
  return marked(marks, `${name(id)}: ${words(summary, 200)}`, labelled('kind', kind, 40), refsOf(evidence));
}
