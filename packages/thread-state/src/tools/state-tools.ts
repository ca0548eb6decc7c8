import { join } from 'node:path';
import { EpiphanyError, type Step, symbolRelationSchema, withNotes } from '@epiphany/protocol';
import { patchJsonSchema, selectState } from '@epiphany/state';
import * as z from 'zod';
import { define, type StateTool } from './define.js';
import { memoryTools } from './memory-tools.js';
import { describeRetrieval, describeSymbols } from './search-output.js';

const CHECK_OUTPUT_LENGTH = 6000;
const patch = z.looseObject({});

export const stateTools: readonly StateTool[] = [
  define({
    name: 'epiphany_retrieve',
    description:
      'Ranked search of the repository. The query may be a question, a symbol, part of a path or a pasted error.',
    effect: 'reads',
    input: z.object({ query: z.string(), limit: z.int().optional(), pathPrefixes: z.array(z.string()).optional() }),
    async run(thread, { query, ...options }, { paths }) {
      const answer = await thread.state.retrieve(query, paths.stored(options));
      return {
        output: describeRetrieval(paths.shown(answer)),
        found: answer.results.map(({ path }) => join(paths.root, path)),
      };
    },
  }),
  define({
    name: 'epiphany_symbols',
    description: 'Definitions of or references to a name; or the outline or imports of a path.',
    effect: 'reads',
    input: z.object({ relation: symbolRelationSchema, name: z.string().optional(), path: z.string().optional() }),
    async run(thread, query, { paths }) {
      const answer = await thread.state.symbols(paths.stored(query));
      return {
        output: describeSymbols(paths.shown(answer)),
        found: answer.results.map(({ path }) => join(paths.root, path)),
      };
    },
  }),
  define({
    name: 'epiphany_read',
    description:
      'Read the plan, rules and code map: all, one id with its neighbours, what is about a path, or what is stale.',
    effect: 'reads',
    input: z.object({ id: z.string().optional(), path: z.string().optional(), stale: z.boolean().optional() }),
    async run(thread, selection, { sight, paths }) {
      const shown = await thread.state.read();
      if (sight && Object.keys(selection).length === 0) sight.state = thread.view.state;
      return JSON.stringify(paths.shown(selectState(shown ?? { revision: 0 }, paths.stored(selection))));
    },
  }),
  define({
    name: 'epiphany_update',
    description:
      "Change this thread's objective, plan (subgoals), rules (invariants), code map (graphs) or scratch notes.",
    effect: 'changesState',
    input: z.object({ patch }),
    parameters: { type: 'object', properties: { patch: patchJsonSchema }, required: ['patch'] },
    async run(thread, args, { seen, sight, paths }) {
      const { revision, changedFields } = await thread.state.update(paths.stored(args.patch), {
        origin: 'model',
        seen,
        sight,
      });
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
    async run(thread, promotion, { seen, sight, paths }) {
      const { accepted, reasons, revision } = await thread.state.promote(paths.stored(promotion), {
        origin: 'model',
        seen,
        sight,
      });
      if (!accepted) throw new EpiphanyError('invalidParams', `Not promoted. ${reasons.join(' ')}`);
      return `Revision ${revision}: promoted.`;
    },
  }),
  ...memoryTools,
];
