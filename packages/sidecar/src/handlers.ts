import type { Handler } from './events/handler.js';
import { following, startConversation, startSubagent, takePrompt } from './events/prompts.js';
import { endConversation, finish, leaveOldTurn, stopAs } from './events/stops.js';
import { afterTool, beforeTool, endRun } from './events/tools.js';

export const handlers = new Map<string, Handler>([
  ['SessionStart', startConversation],
  ['SubagentStart', startSubagent],
  ['UserPromptSubmit', takePrompt],
  ['PreToolUse', following(beforeTool)],
  ['PostToolUse', following(afterTool)],
  ['PostToolUseFailure', endRun],
  ['Stop', following(finish)],
  ['Interrupt', stopAs('interrupted')],
  ['StopFailure', stopAs('failed')],
  ['SessionEnd', endConversation],
]);

/** For the other worktrees that the turn has been in. */
export const handlersElsewhere = new Map<string, Handler>([
  ['UserPromptSubmit', leaveOldTurn],
  ['Stop', finish],
  ['Interrupt', stopAs('interrupted')],
  ['StopFailure', stopAs('failed')],
  ['SessionEnd', endConversation],
]);
