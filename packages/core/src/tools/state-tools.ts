import { symbolRelationSchema } from '@epiphany/protocol/internal';
import { patchJsonSchema, selectState } from '@epiphany/state';
import * as z from 'zod';
import type { Session } from '../session/session.js';
import { type CheckContext, check } from '../state/check.js';
import { parseArguments } from './arguments.js';
import { describeRetrieval, describeSymbols } from './search-output.js';
import { parametersOf, withNotes } from './tool.js';

/** One of Epiphany's six tools. Our own model and other agents get the same definitions, with origin `model`. */
export interface StateTool {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
  effect: 'reads' | 'changesState' | 'runsCommands';
  /** Validates `args`. A refusal is thrown, with a message that says how to mend the call. */
  run(session: Session, args: unknown, context?: CheckContext): Promise<string>;
}

function define<Schema extends z.ZodObject>(
  definition: Pick<StateTool, 'name' | 'description' | 'effect'> & {
    input: Schema;
    /** In place of the one that `input` gives. */
    parameters?: Record<string, unknown>;
    run(session: Session, args: z.infer<Schema>, context: CheckContext): Promise<string>;
  },
): StateTool {
  const { name, description, effect, input, parameters = parametersOf(input) } = definition;
  return {
    name,
    description,
    effect,
    parameters,
    run: (session, args, context = {}) => definition.run(session, parseArguments(input, args), context),
  };
}

const CHECK_OUTPUT_LENGTH = 6000;
const patch = z.looseObject({});

export const stateTools: readonly StateTool[] = [
  define({
    name: 'epiphany_retrieve',
    description:
      'Ranked search of the repository. The query may be a question, a symbol, part of a path or a pasted error.',
    effect: 'reads',
    input: z.object({ query: z.string(), limit: z.int().optional(), pathPrefixes: z.array(z.string()).optional() }),
    run: async (session, { query, ...options }) => describeRetrieval(await session.state.retrieve(query, options)),
  }),
  define({
    name: 'epiphany_symbols',
    description: 'Definitions of or references to a name; or the outline or imports of a path.',
    effect: 'reads',
    input: z.object({ relation: symbolRelationSchema, name: z.string().optional(), path: z.string().optional() }),
    run: async (session, query) => describeSymbols(await session.state.symbols(query)),
  }),
  define({
    name: 'epiphany_read',
    description:
      "Read the thread's state: all of it, one id with its neighbours, what is anchored in a path, or what is stale.",
    effect: 'reads',
    input: z.object({ id: z.string().optional(), path: z.string().optional(), stale: z.boolean().optional() }),
    async run(session, selection, { sight }) {
      const shown = await session.state.read({ exact: true });
      if (sight && Object.keys(selection).length === 0) sight.state = session.view.state;
      return JSON.stringify(selectState(shown ?? { revision: 0 }, selection));
    },
  }),
  define({
    name: 'epiphany_update',
    description:
      'Record what must outlive this conversation. Send only what changes: records merge by id, and null clears a field.',
    effect: 'changesState',
    input: z.object({ patch }),
    parameters: { type: 'object', properties: { patch: patchJsonSchema }, required: ['patch'] },
    async run(session, args, { seen, sight }) {
      const { revision, changedFields } = await session.state.update(args.patch, { origin: 'model', seen, sight });
      return `Revision ${revision}: ${changedFields.length > 0 ? `changed ${changedFields.join(', ')}` : 'nothing changed'}.`;
    },
  }),
  define({
    name: 'epiphany_check',
    description:
      "Run a command, or an invariant's check, and record the result as evidence. Only such evidence verifies an invariant.",
    effect: 'runsCommands',
    input: z.object({ command: z.string().optional(), invariantId: z.string().optional() }),
    async run(session, request, context) {
      const { evidence, output, notes } = await check(session, request, context);
      const tail =
        output.length > CHECK_OUTPUT_LENGTH ? `…${output.slice(-CHECK_OUTPUT_LENGTH).toWellFormed()}` : output;
      return withNotes(`Evidence ${evidence.id}: ${evidence.status}, exit code ${evidence.exit_code}.\n${tail}`, notes);
    },
  }),
  define({
    name: 'epiphany_promote',
    description:
      'Promote an observation into the map, on a current passing check. The patch is as for epiphany_update.',
    effect: 'changesState',
    input: z.object({ observationId: z.string(), evidenceId: z.string().optional(), patch: patch.optional() }),
    async run(session, promotion, { seen, sight }) {
      const { accepted, reasons, revision } = await session.state.promote(promotion, { origin: 'model', seen, sight });
      return accepted ? `Revision ${revision}: promoted.` : `Not promoted. ${reasons.join(' ')}`;
    },
  }),
];
