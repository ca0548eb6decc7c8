import { resolve } from 'node:path';
import { noteLine, noteWords, recalledText } from '@epiphany/context';
import { saidIn } from '@epiphany/memory';
import { EpiphanyError, parametersOf } from '@epiphany/protocol';
import { surviving } from '@epiphany/rollout';
import { findQuote, withProposedRule } from '@epiphany/state';
import * as z from 'zod';
import { ModelPaths } from '../model-paths.js';
import { addNote, shownNotes } from '../project/notes.js';
import { recall, recallWhole } from '../project/recall.js';
import { checkedRule } from '../project/rules.js';
import { type Caller, define, type Held, type StateTool } from './define.js';

const PAGE_LENGTH = 8000;
const MAX_NOTES = 3;

/** What the user typed. What they piped in is data. */
function messagesOf({ log }: Held): string[] {
  const requests = saidIn(surviving(log.rollout.readAll()).records).filter(({ kind }) => kind === 'request');
  return requests.map(({ text }) => text.replace(/<stdin>[^]*/, ''));
}

async function propose(thread: Held, quote: string, { seen, sight }: Caller): Promise<string> {
  if (thread.view.meta.agent)
    throw new EpiphanyError(
      'invalidParams',
      'Your task is not from the user, so it makes no rule. Leave out rule to save a note.',
    );
  const description = findQuote(quote, messagesOf(thread));
  if (!description)
    throw new EpiphanyError(
      'invalidParams',
      "A rule is the user's own words, and no message of theirs has these. Quote them exactly, or leave out rule to save a note.",
    );
  const rule = checkedRule({ description });
  await thread.state.apply((state) => withProposedRule(state, rule), { origin: 'model', seen, sight });
  return `Kept as a rule of this thread: ${JSON.stringify(description)}. The user can pin it for the project.`;
}

async function matchingNotes({ project }: Held, query: string, cwd: string): Promise<string[]> {
  // Its patterns take long to build.
  const { indexTexts, rankTexts } = await import('@epiphany/retrieval');
  const notes = await project.notes();
  const index = indexTexts(notes.map(({ text, ref }) => [text, ref?.path, ref?.symbol].join(' ')));
  const best = rankTexts(query, [index], MAX_NOTES).best.flatMap(({ text }) => notes[text] ?? []);
  const names = new ModelPaths(project.workspace.root, cwd);
  return (await shownNotes(project, best)).map((note) => noteLine(names.shown(note)));
}

const fact = z.object({
  text: z.string(),
  path: z.string().optional(),
  symbol: z.string().optional(),
  rule: z.boolean().optional().describe("text quotes a standing instruction of the user's, word for word"),
});

export const memoryTools: readonly StateTool[] = [
  define({
    name: 'epiphany_remember',
    description: 'Save one fact for later threads. With a path or a symbol, it is shown when that code is next read.',
    effect: 'changesState',
    // Some models put the quote itself there.
    input: fact.extend({ rule: z.union([z.boolean(), z.string()]).optional() }),
    parameters: parametersOf(fact),
    async run(thread, { text, path, symbol, rule }, caller) {
      if (rule && rule !== 'false') return propose(thread, rule === true || rule === 'true' ? text : rule, caller);
      if (thread.log.rollout.path === null)
        throw new EpiphanyError('invalidParams', 'This thread is not kept, so it leaves no notes.');
      const source = { author: 'model', thread_id: thread.id, turn_id: thread.view.openTurn?.id } as const;
      const note = await addNote(thread.project, {
        text,
        path: path && resolve(caller.paths.cwd, path),
        symbol,
        ...source,
      });
      return `Saved ${noteWords(note)}`;
    },
  }),
  define({
    name: 'epiphany_recall',
    description: "Search all that this project's threads said and printed, or read one text in full by its id.",
    effect: 'reads',
    input: z.object({ query: z.string().optional(), id: z.string().optional(), offset: z.int().min(0).optional() }),
    async run(thread, { query = '', id, offset = 0 }, { paths }) {
      const { project, log, view } = thread;
      if (id) {
        const whole = await recallWhole(project, id, { id: thread.id, records: log.rollout.readAll() });
        const excerpt = whole.excerpt.slice(offset, offset + PAGE_LENGTH);
        return recalledText([{ ...whole, excerpt, offset, length: whole.excerpt.length }], { threadId: thread.id });
      }
      const hits = await recall(project, query, { askingTurnId: view.openTurn?.id });
      return recalledText(hits, { threadId: thread.id, notes: await matchingNotes(thread, query, paths.cwd) });
    },
  }),
];
