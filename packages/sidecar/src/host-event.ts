import { resolve } from 'node:path';
import { patchEffects } from '@epiphany/apply-patch';
import { type Effect, EpiphanyError, fieldOf, type LedgerFile, problemsOf, type ToolUse } from '@epiphany/protocol';
import { realPath } from '@epiphany/workspace';
import * as z from 'zod';

// What Codex and Claude Code send to a hook.

const id = z.string().min(1).max(200);

const hostEventSchema = z.object({
  hook_event_name: z.string(),
  session_id: id,
  cwd: z.string().min(1),
  /** Codex's name for the turn, and Claude Code's. */
  turn_id: id.nullish(),
  prompt_id: id.nullish(),
  /** Present when a subagent is at work. */
  agent_id: z.string().nullish(),
  prompt: z.string().nullish(),
  /** A Stop hook has already kept this turn from ending. */
  stop_hook_active: z.boolean().nullish(),
  /** Of a prompt in Claude Code: who wrote it. */
  source: z.string().nullish(),
  last_assistant_message: z.string().nullish(),
  /** At a Stop in Claude Code: the work that will wake the conversation again. */
  background_tasks: z.array(z.unknown()).nullish(),
  session_crons: z.array(z.object({ prompt: z.string().nullish() })).nullish(),
  tool_use_id: z.string().nullish(),
  /** Why a tool failed. */
  error: z.unknown().optional(),
  tool_name: z.string().nullish(),
  tool_input: z.unknown().optional(),
  tool_response: z.unknown().optional(),
});
export type HostEvent = z.infer<typeof hostEventSchema>;

export function parseHostEvent(input: unknown): HostEvent {
  const parsed = hostEventSchema.safeParse(input);
  if (parsed.success) return { ...parsed.data, turn_id: parsed.data.turn_id ?? parsed.data.prompt_id };
  const problems = problemsOf(parsed.error, 'the event');
  throw new EpiphanyError('invalidParams', `This is no hook event of Codex or Claude Code. ${problems.join('; ')}`);
}

type Edit = Pick<LedgerFile, 'path' | 'change'>;

const CHANGES = { add: 'added', update: 'modified', delete: 'deleted' } as const;

/** Each edit tool, and the field of its input that says what it edits. */
const EDIT_FIELDS = new Map([
  ['apply_patch', 'command'],
  ['Edit', 'file_path'],
  ['Write', 'file_path'],
  ['MultiEdit', 'file_path'],
  ['NotebookEdit', 'notebook_path'],
]);

function editsAsWritten({ tool_name: tool, tool_input: input, tool_response: response }: HostEvent): Edit[] {
  const field = EDIT_FIELDS.get(tool ?? '');
  if (!field) return [];
  const text = fieldOf(input, field);
  if (typeof text !== 'string') throw new EpiphanyError('invalidParams', `The input of ${tool} has no ${field}.`);
  if (tool !== 'apply_patch')
    return [{ path: text, change: fieldOf(response, 'type') === 'create' ? 'added' : 'modified' }];
  return patchEffects(text).map(({ path, kind }) => ({ path, change: CHANGES[kind] }));
}

/** The call that an event is about, as our callbacks know it. Only an edit or a command has an effect. */
export function useOf(event: HostEvent): ToolUse {
  const command = event.tool_name === 'Bash' && fieldOf(event.tool_input, 'command');
  if (typeof command === 'string') {
    // Whatever sandbox the host has knows nothing of our rules.
    const run = { command, cwd: event.cwd, policy: { type: 'dangerFullAccess' } } as const;
    return { name: 'Bash', input: '', itemId: '', effect: { type: 'command', run } };
  }
  const files = editsAsWritten(event).map(({ path, change }) => ({ path: realPath(resolve(event.cwd, path)), change }));
  const effect: Effect | undefined =
    files.length > 0 ? { type: 'edit', paths: files.map(({ path }) => path), files } : undefined;
  return { name: event.tool_name ?? '', input: '', itemId: '', effect };
}

/** How Claude Code wraps what tasks, other agents and channels send. */
const MACHINE_TAG = /^\s*<(task-notification|teammate-message|cross-session-message|agent-message|channel)[\s>]/;
/** A long prompt of a timer's is listed with this in place of its end. */
const CLIPPED = /… \[\+\d+ chars\]$/;

/** A subagent's task, a timer's prompt and a task's notice are no requests of the user's. `source` is often left out. */
export function isFromUser({ agent_id, source, prompt }: HostEvent, timers: readonly string[] = []): boolean {
  if (agent_id) return false;
  if (source) return source === 'user' || source === 'sdk';
  const text = prompt ?? '';
  const isTimer = (timer: string): boolean =>
    CLIPPED.test(timer) ? text.startsWith(timer.replace(CLIPPED, '')) : text === timer;
  return !MACHINE_TAG.test(text) && !timers.some(isTimer);
}

function textsIn(value: unknown, depth = 4): string[] {
  if (typeof value === 'string') return [value];
  return depth > 0 && typeof value === 'object' && value
    ? Object.values(value).flatMap((inner) => textsIn(inner, depth - 1))
    : [];
}

/** All the text of a tool's result, whatever shape the tool gives it. */
export const outputOf = ({ tool_response, error }: HostEvent): string => textsIn(error ?? tool_response).join('\n');
