import * as z from 'zod';
import type { TurnContext } from '../turn/turn-context.js';
import { applyPatchTool } from './apply-patch.js';
import { execCommandTool, writeStdinTool } from './exec-command.js';
import { editFileTool, readFileTool, writeFileTool } from './files.js';
import { watchWrites } from './gate.js';
import { serverTool } from './server-tool.js';
import { stateTools } from './state-tools.js';
import type { Tool } from './tool.js';
import { updatePlanTool } from './update-plan.js';
import { viewImageTool } from './view-image.js';

const unlisted = (tool: Tool): Tool => ({ ...tool, unlisted: true });
const FILE_TOOLS = [readFileTool, editFileTool, writeFileTool];
const EDIT_TOOLS = {
  apply_patch: [applyPatchTool, ...FILE_TOOLS.map(unlisted)],
  edit_file: [...FILE_TOOLS, unlisted(applyPatchTool)],
};

const onThread = (definition: (typeof stateTools)[number]): Tool =>
  serverTool('epiphany', definition.name, definition, async (turn, args, itemId) => {
    const reportWrites = definition.effect === 'runsCommands' ? await watchWrites(turn) : undefined;
    const context = { seen: true, signal: turn.signal, itemId, reportWrites };
    return { output: await definition.run(turn.session, args, context) };
  });
const STATE_TOOLS = stateTools.map((definition) => ({
  ...onThread(definition),
  onlyReads: () => definition.effect === 'reads',
}));
const READING_STATE_TOOLS = STATE_TOOLS.filter((_, index) => stateTools[index]?.effect === 'reads');

/** How Codex's clients mark a thread that is only to write some text, such as a title. */
const textOnly = z.object({ features: z.object({ shell_tool: z.literal(false) }) });

/** The tools of the next request. Their order never changes, since it is part of what providers cache. */
export async function toolsFor(turn: TurnContext): Promise<Tool[]> {
  const { session } = turn;
  if (textOnly.safeParse(session.configOverrides).success) return [];
  await session.log.catchUp();
  const active = session.view.state !== undefined;
  const editing = EDIT_TOOLS[turn.target.editTool];
  if (turn.kind === 'review') {
    const reading = editing.filter(({ spec }) => spec === readFileTool.spec);
    return [execCommandTool, writeStdinTool, ...reading, viewImageTool, ...(active ? READING_STATE_TOOLS : [])];
  }
  const base = [execCommandTool, writeStdinTool, ...editing, updatePlanTool, viewImageTool];
  return [...base, ...(active ? STATE_TOOLS : []), ...(await session.harness.mcp.toolsFor(turn))];
}
