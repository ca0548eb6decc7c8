import { patchGrammar, planPatch } from '@epiphany/apply-patch';
import {
  parametersOf,
  parseArguments,
  type Step,
  type Tool,
  type ToolContext,
  type ToolSpec,
} from '@epiphany/protocol';
import * as z from 'zod';
import { editStep, planned } from './edit-step.js';

/** Makes a check that throws for an absolute path which may not be read. */
export type ReadGuard = () => (path: string) => void;

const input = z.object({ input: z.string().describe('The whole patch') });

const spec: ToolSpec = {
  name: 'apply_patch',
  description: [
    'Add, change, move or delete files. The patch applies whole or not at all.',
    '*** Begin Patch',
    '*** Add File: new.txt',
    '+a line',
    '*** Update File: src/app.py',
    '@@ def greet():',
    '     a line of context',
    '-    the old line',
    '+    the new line',
    '*** Delete File: old.txt',
    '*** End Patch',
    'To rename, put "*** Move to: PATH" under the Update line. Give about three lines of context around each change.',
  ].join('\n'),
  parameters: parametersOf(input),
  freeform: { grammar: patchGrammar },
};

const filesNamedIn = (patch: string): string[] =>
  [...patch.matchAll(/^\*\*\* \w+ File: (.+)/gm)].map(([, name = '']) => name.trim());

export const patchStep = async (guard: ReadGuard, text: string, cwd: string, context: ToolContext): Promise<Step> =>
  editStep(await planned({ cwd, names: filesNamedIn(text) }, context, () => planPatch(text, cwd, guard())), context);

export const applyPatchTool = (guard: ReadGuard): Tool => ({
  spec,
  prepare(call, context) {
    const isRaw = call.freeform || call.input.trimStart().startsWith('***');
    return patchStep(guard, isRaw ? call.input : parseArguments(input, call.input).input, context.cwd, context);
  },
});
