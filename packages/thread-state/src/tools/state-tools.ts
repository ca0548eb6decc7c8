import {
  EpiphanyError,
  parametersOf,
  parseArguments,
  type Step,
  serverTool,
  symbolRelationSchema,
  type Tool,
  withNotes,
} from '@epiphany/protocol';
import type { Sight } from '@epiphany/rollout';
import { patchJsonSchema, selectState } from '@epiphany/state';
import * as z from 'zod';
import type { CheckOptions } from '../checks/checks.js';
import type { Thread } from '../thread.js';
import { describeRetrieval, describeSymbols } from './search-output.js';

type Held = Pick<Thread, 'view' | 'state' | 'checks'>;

/** Who calls: the thread's own model, or another agent's, which has a `sight` of the state. */
export interface Caller extends CheckOptions {
  sight?: Sight;
}

/** One of Epiphany's own tools. Our own model and other agents get the same definitions, with origin `model`. */
export interface StateTool {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
  effect: 'reads' | 'changesState' | 'runsCommands';
  /** Validates `args`. A refusal is thrown, with a message that says how to mend the call. */
  prepare(thread: Held, args: unknown, caller: Caller): Step | Promise<Step>;
}

function define<Schema extends z.ZodObject>(
  definition: Pick<StateTool, 'name' | 'description' | 'effect'> & {
    input: Schema;
    /** In place of the one that `input` gives. */
    parameters?: Record<string, unknown>;
  } & (
      | { run(thread: Held, args: z.infer<Schema>, caller: Caller): Promise<string> }
      | { prepare(thread: Held, args: z.infer<Schema>, caller: Caller): Promise<Step> }
    ),
): StateTool {
  const { name, description, effect, input, parameters = parametersOf(input) } = definition;
  const prepare: StateTool['prepare'] = (thread, given, caller) => {
    const args = parseArguments(input, given);
    if ('prepare' in definition) return definition.prepare(thread, args, caller);
    return { run: async () => ({ output: await definition.run(thread, args, caller) }) };
  };
  return { name, description, effect, parameters, prepare };
}

/** One of those tools, for the thread's own model. */
export const onThread = (thread: Held, tool: StateTool): Tool =>
  serverTool(
    {
      server: 'epiphany',
      tool: tool.name,
      spec: { name: tool.name, description: tool.description, parameters: tool.parameters },
      onlyReads: tool.effect === 'reads',
    },
    (args, { signal }) => tool.prepare(thread, args, { seen: true, signal }),
  );

const CHECK_OUTPUT_LENGTH = 6000;
const patch = z.looseObject({});

export const stateTools: readonly StateTool[] = [
  define({
    name: 'epiphany_retrieve',
    description:
      'Ranked search of the repository. The query may be a question, a symbol, part of a path or a pasted error.',
    effect: 'reads',
    input: z.object({ query: z.string(), limit: z.int().optional(), pathPrefixes: z.array(z.string()).optional() }),
    run: async (thread, { query, ...options }) => describeRetrieval(await thread.state.retrieve(query, options)),
  }),
  define({
    name: 'epiphany_symbols',
    description: 'Definitions of or references to a name; or the outline or imports of a path.',
    effect: 'reads',
    input: z.object({ relation: symbolRelationSchema, name: z.string().optional(), path: z.string().optional() }),
    run: async (thread, query) => describeSymbols(await thread.state.symbols(query)),
  }),
  define({
    name: 'epiphany_read',
    description:
      "Read the thread's state: all of it, one id with its neighbours, what is anchored in a path, or what is stale.",
    effect: 'reads',
    input: z.object({ id: z.string().optional(), path: z.string().optional(), stale: z.boolean().optional() }),
    async run(thread, selection, { sight }) {
      const shown = await thread.state.read({ exact: true });
      if (sight && Object.keys(selection).length === 0) sight.state = thread.view.state;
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
    async run(thread, args, { seen, sight }) {
      const { revision, changedFields } = await thread.state.update(args.patch, { origin: 'model', seen, sight });
      return `Revision ${revision}: ${changedFields.length > 0 ? `changed ${changedFields.join(', ')}` : 'nothing changed'}.`;
    },
  }),
  define({
    name: 'epiphany_check',
    description:
      "Run a command, or an invariant's check, and record the result as evidence. Only such evidence verifies an invariant.",
    effect: 'runsCommands',
    input: z.object({ command: z.string().optional(), invariantId: z.string().optional() }),
    async prepare(thread, request, caller) {
      const check = await thread.checks.prepare(request, caller);
      const run: Step['run'] = async () => {
        const { evidence, output, notes } = await check.run();
        const tail =
          output.length > CHECK_OUTPUT_LENGTH ? `…${output.slice(-CHECK_OUTPUT_LENGTH).toWellFormed()}` : output;
        return {
          output: withNotes(
            `Evidence ${evidence.id}: ${evidence.blocked ? 'could not run' : evidence.status}, exit code ${evidence.exit_code}.\n${tail}`.trimEnd(),
            notes,
          ),
        };
      };
      return { effect: check.effect, run };
    },
  }),
  define({
    name: 'epiphany_promote',
    description:
      'Promote an observation into the map, on a current passing check. The patch is as for epiphany_update.',
    effect: 'changesState',
    input: z.object({ observationId: z.string(), evidenceId: z.string().optional(), patch: patch.optional() }),
    async run(thread, promotion, { seen, sight }) {
      const { accepted, reasons, revision } = await thread.state.promote(promotion, { origin: 'model', seen, sight });
      if (!accepted) throw new EpiphanyError('invalidParams', `Not promoted. ${reasons.join(' ')}`);
      return `Revision ${revision}: promoted.`;
    },
  }),
];
