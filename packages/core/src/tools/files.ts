import { resolve } from 'node:path';
import { numberedLines, planEdit, planWrite, readTextFile, versionOf } from '@epiphany/apply-patch';
import type { HistoryItem } from '@epiphany/protocol/internal';
import * as z from 'zod';
import { realPath } from '../store/files.js';
import type { TurnContext } from '../turn/turn-context.js';
import { changeFiles } from './apply-patch.js';
import { parseArguments } from './arguments.js';
import { outputLimit } from './call-tool.js';
import { serverTool } from './server-tool.js';
import { defineTool, parametersOf, type Tool } from './tool.js';

// The edit tools of the models that do not know `apply_patch`.

/** Where a file really lies. What a command may not read, these tools may not read or quote either. */
function readablePath({ session }: TurnContext, name: string): string {
  const path = resolve(session.workspace.root, name);
  session.readGuard()(path);
  return realPath(path);
}

/** It comes from the history, so it survives a restart, and goes with a rewind or a compaction. */
const versionKnown = (history: readonly HistoryItem[], path: string): string | undefined =>
  history.filter((item) => item.type === 'tool_output').findLast(({ file }) => file?.path === path)?.file?.version;

const reading = z.object({
  path: z.string(),
  offset: z.int().min(0).optional().describe('The first line, counted from 1'),
  limit: z.int().min(1).optional().describe('How many lines'),
});

export const readFileTool: Tool = {
  ...serverTool(
    'epiphany',
    'read_file',
    {
      name: 'read_file',
      description: 'Read a text file. Each line comes after its number and a tab, which are not part of the file.',
      parameters: parametersOf(reading),
    },
    async (turn, args) => {
      const { path: name, ...range } = parseArguments(reading, args);
      const path = readablePath(turn, name);
      const { text, version } = await readTextFile(path);
      turn.visitedFolders.add(resolve(path, '..'));
      // Before a long line is cut, which could leave half a secret.
      const masked = turn.session.masks.mask(text);
      return { output: numberedLines(masked, { ...range, maxLength: outputLimit(turn) }), file: { path, version } };
    },
  ),
  onlyReads: () => true,
};

export const editFileTool = defineTool({
  name: 'edit_file',
  description: 'Replace text in a file. old_string must match exactly, and only once unless replace_all is set.',
  input: z.object({
    path: z.string(),
    old_string: z.string(),
    new_string: z.string(),
    replace_all: z.boolean().optional(),
  }),
  async run(turn, args) {
    const { view, workspace } = turn.session;
    const path = readablePath(turn, args.path);
    const replacement = { path: args.path, oldText: args.old_string, newText: args.new_string, all: args.replace_all };
    const plan = planEdit(replacement, workspace.root);
    const result = await changeFiles(turn, plan);
    // An edit tells the model nothing of what others have changed in the rest of the file.
    const { before, after } = plan.changes[0] ?? {};
    const knewAll = !before || versionOf(before) === versionKnown(view.conversation.history, path);
    return after && knewAll ? { ...result, file: { path, version: versionOf(after) } } : result;
  },
});

export const writeFileTool = defineTool({
  name: 'write_file',
  description: 'Make a file, with its folders, or replace the whole of one that you have read.',
  input: z.object({ path: z.string(), content: z.string() }),
  async run(turn, args) {
    const { view, workspace } = turn.session;
    const path = readablePath(turn, args.path);
    const readVersion = versionKnown(view.conversation.history, path);
    const plan = planWrite({ path: args.path, text: args.content, readVersion }, workspace.root);
    const result = await changeFiles(turn, plan);
    const after = plan.changes[0]?.after;
    return after ? { ...result, file: { path, version: versionOf(after) } } : result;
  },
});
