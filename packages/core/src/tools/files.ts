import { resolve } from 'node:path';
import { numberedLines, planEdit, planWrite, readTextFile, versionOf } from '@epiphany/apply-patch';
import { defineTool, type HistoryItem, parametersOf, parseArguments, serverTool, type Tool } from '@epiphany/protocol';
import { asCommandsWrote } from '@epiphany/sandbox';
import { realPath } from '@epiphany/workspace';
import * as z from 'zod';
import type { ReadGuard } from './apply-patch.js';
import { editStep, planned } from './edit-step.js';
import { knownFile } from './known-file.js';

// The edit tools of the models that do not know `apply_patch`.

const reading = z.object({
  path: z.string(),
  offset: z.int().min(0).optional().describe('The first line, counted from 1'),
  limit: z.int().min(1).optional().describe('How many lines'),
});
const editing = z.object({
  path: z.string(),
  old_string: z.string(),
  new_string: z.string(),
  replace_all: z.boolean().optional(),
});
const writing = z.object({ path: z.string(), content: z.string() });

export function fileTools(
  guard: ReadGuard,
  history: () => readonly HistoryItem[],
): [read: Tool, edit: Tool, write: Tool] {
  /** Where a file really lies. What a command may not read, these tools may not read or quote either. */
  const readablePath = (cwd: string, name: string): string => {
    guard()(resolve(cwd, name));
    return realPath(resolve(cwd, name));
  };

  const spec = {
    name: 'read_file',
    description: 'Read a text file. Each line comes after its number and a tab, which are not part of the file.',
    parameters: parametersOf(reading),
  };
  const read = serverTool({ server: 'epiphany', tool: spec.name, spec, onlyReads: true }, (args, context) => {
    const { path: name, ...range } = parseArguments(reading, args);
    const path = readablePath(context.cwd, name);
    return {
      effect: { type: 'read', paths: [path] },
      async run() {
        const { text, version } = await readTextFile(asCommandsWrote(path));
        // Before a long line is cut, which could leave half a secret.
        const masked = context.mask(text);
        const { text: output, ...lines } = numberedLines(masked, { ...range, maxLength: context.outputLimit });
        return { output, file: { path, version, lines } };
      },
    };
  });
  const edit = defineTool({
    name: 'edit_file',
    description: 'Replace text in a file. old_string must match exactly, and only once unless replace_all is set.',
    input: editing,
    async prepare(args, context) {
      const path = readablePath(context.cwd, args.path);
      const plan = await planned({ cwd: context.cwd, names: [args.path] }, context, () =>
        planEdit(
          { path: args.path, oldText: args.old_string, newText: args.new_string, all: args.replace_all },
          context.cwd,
        ),
      );
      // An edit tells the model nothing of what others have changed in the rest of the file.
      const { before, after } = plan.changes[0] ?? {};
      const from = before ? versionOf(before) : undefined;
      return editStep(plan, context, after ? { path, version: versionOf(after), from } : undefined);
    },
  });
  const write = defineTool({
    name: 'write_file',
    description: 'Make a file, with its folders, or replace the whole of one that you have read.',
    input: writing,
    async prepare(args, context) {
      const path = readablePath(context.cwd, args.path);
      const plan = await planned({ cwd: context.cwd, names: [args.path] }, context, () =>
        planWrite({ path: args.path, text: args.content, ...knownFile(history(), path) }, context.cwd),
      );
      const after = plan.changes[0]?.after;
      return editStep(plan, context, after ? { path, version: versionOf(after) } : undefined);
    },
  });
  return [read, edit, write];
}
