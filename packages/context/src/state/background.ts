import { isOutOfDate, type Note, type EpiphanyThreadState as State } from '@epiphany/protocol';
import { type Section, section, single } from './layout.js';
import { joined, marked, name, refsOf, words } from './lines.js';

/** What the block says of the project, beside the thread's own state. */
export interface Background {
  git?: { branch: string | null; operation?: string | undefined; dirty?: boolean | undefined } | undefined;
  commands?: { test?: string | undefined; lint?: string | undefined; build?: string | undefined } | undefined;
  /** The project's top folder, where its commands run, as the model knows it. */
  top?: string | undefined;
  /** Those that name no code, oldest first. The others come with their code. */
  notes?: readonly Note[] | undefined;
  /** Other threads, the latest first. `updatedAt` is ISO 8601. */
  earlier?: readonly { state: State; updatedAt: string }[] | undefined;
}

/** For the line on git and the earlier threads together. */
const EARLIER_BYTES = 1000;
const MAX_NOTES = 8;
const MAX_STEPS = 4;
const EARLIER = 'Earlier threads of this project. Background only: nobody has asked you to take them up.';

/** The part of a note's line that stays the same while its text does. */
export const noteWords = ({ id, text }: Note, bytes = 6000): string => `${name(id)}: ${words(text, bytes)}`;

export function noteLine(note: Note, bytes?: number): string {
  const author = { user: "the user's note", model: 'note from earlier work', team: "the team's note" }[note.author];
  const stale = note.ref && isOutOfDate(note.ref) && 'stale';
  const by = note.specialist && `by the specialist ${name(note.specialist)}`;
  return marked(
    [author, by, stale],
    noteWords(note, bytes),
    note.ref && refsOf({ id: note.id, code_refs: [note.ref] }),
  );
}

function gitLine({ git }: Background): string | undefined {
  if (!git) return undefined;
  const place = git.branch === null ? 'detached head' : `branch ${words(git.branch, 80)}`;
  const tree = git.dirty !== undefined && (git.dirty ? 'dirty (uncommitted changes)' : 'clean');
  return `Git: ${joined(', ', place, git.operation && `in a ${git.operation}`, tree)}`;
}

function threadLine({ state, updatedAt }: NonNullable<Background['earlier']>[number]): string {
  const { objective, subgoals = [], ledger: { requests = [] } = {} } = state;
  const last = requests.at(-1);
  const unfinished = subgoals.filter(({ status }) => status !== 'done' && status !== 'dropped');
  const steps = unfinished.slice(0, MAX_STEPS).map(({ title }) => words(title, 70));
  const more = unfinished.length > MAX_STEPS && `and ${unfinished.length - MAX_STEPS} more`;
  return marked(
    [updatedAt.slice(0, 10), last && last.status !== 'answered' && 'last request not finished'],
    words(objective ?? requests[0]?.text ?? '', 130),
    steps.length > 0 && `steps left: ${joined('; ', ...steps, more)}`,
  );
}

export function backgroundSections(background: Background): Section[] {
  const { commands = {}, top = '.', notes = [], earlier = [] } = background;
  const git = gitLine(background);
  let room = EARLIER_BYTES - Buffer.byteLength(`${git}\n${EARLIER}\n`);
  const threads = earlier.map(threadLine).filter((line) => (room -= Buffer.byteLength(line) + 1) >= 0);
  const known = Object.entries(commands).flatMap(([kind, text]) => (text ? `${kind} \`${words(text, 100)}\`` : []));
  return [
    single(
      known.length > 0 &&
        `The project's commands${top === '.' ? '' : `, to run in ${words(top, 100)}`}: ${known.join(', ')}`,
    ),
    section('Notes on the project, newest first:', notes.toReversed(), (note) => noteLine(note, 300), {
      most: MAX_NOTES,
    }),
    single(git),
    section(EARLIER, threads, (line) => line, { work: 1 }),
  ];
}
