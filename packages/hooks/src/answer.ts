import { isObject } from '@epiphany/protocol';
import type { HookEvent } from '@epiphany/settings';
import type { Ending } from './run.js';

/** What a hook wants. It cannot allow anything: the sandbox and the approvals judge each call all the same. */
export interface Answer {
  /** The reason, for the model; for the user, if a prompt is blocked. */
  block?: string | undefined;
  /** Why the user should be asked. */
  ask?: string | undefined;
  /** The arguments that it wants the call to have. */
  rewrite?: Record<string, unknown> | undefined;
  context?: string | undefined;
  /** Why the turn ends here. */
  halt?: string | undefined;
  /** For the user. */
  message?: string | undefined;
  /** What went wrong with it, which blocks nothing. */
  failure?: string | undefined;
}

const NO_REASON = 'It gave no reason.';
const words = (value: unknown): string | undefined => (typeof value === 'string' && value.trim()) || undefined;

/** Exit 2 blocks, with stderr as the reason. After exit 0, stdout may be JSON. */
export function answerOf(event: HookEvent, ending: Ending): Answer {
  if ('failure' in ending) return ending;
  const { code, stdout, stderr } = ending;
  if (code === 2 && event !== 'SessionStart') return { block: stderr || NO_REASON };
  if (code !== 0) return { failure: `exited with ${code}${stderr && `: ${stderr}`}` };
  const plain = event === 'SessionStart' || event === 'UserPromptSubmit' ? { context: words(stdout) } : {};
  if (!stdout.startsWith('{')) return plain;
  let json: Record<string, unknown>;
  try {
    json = JSON.parse(stdout);
  } catch {
    return { failure: 'printed JSON that cannot be read' };
  }
  const own = isObject(json.hookSpecificOutput) ? json.hookSpecificOutput : {};
  const reason = words(own.permissionDecisionReason) ?? words(json.reason) ?? NO_REASON;
  const decisions = [own.permissionDecision, json.decision];
  return {
    block: decisions.includes('block') || decisions.includes('deny') ? reason : undefined,
    ask: decisions.includes('ask') ? reason : undefined,
    rewrite: isObject(own.updatedInput) ? own.updatedInput : undefined,
    context: words(own.additionalContext) ?? words(json.additionalContext),
    halt: json.continue === false ? (words(json.stopReason) ?? NO_REASON) : undefined,
    message: words(json.systemMessage),
  };
}
