import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { patchInShellCommand } from '@epiphany/apply-patch';
import { type FileChange, shellWord, type ThreadItem, type ToolCall } from '@epiphany/protocol';
import { attempt } from '@epiphany/workspace';
import * as z from 'zod';
import { type CodexEvent, textIn } from './codex-lines.js';

// What clients are shown of Codex's tool calls. The newer era stores it; for the older it is read off call and output.

export type ToolEvent = Extract<
  CodexEvent,
  { type: 'CommandExecution' | 'FileChange' | 'patch_apply_end' | 'McpToolCall' }
>;
type ItemOf<Type> = Extract<ThreadItem, { type: Type }>;

const statusOf = (status: string | null | undefined): ItemOf<'fileChange'>['status'] =>
  status === 'failed' || status === 'declined' ? status : 'completed';

const milliseconds = (duration: { secs: number; nanos: number } | null | undefined): number | null =>
  duration ? Math.round(duration.secs * 1e3 + duration.nanos / 1e6) : null;

function scriptOf(argv: string[]): string {
  const [, flag, script] = argv;
  if (argv.length === 3 && script !== undefined && /^-l?c$/.test(flag ?? '')) return script;
  return argv.map(shellWord).join(' ');
}

function commandItem(fields: Omit<ItemOf<'commandExecution'>, 'type' | 'commandActions'>): ItemOf<'commandExecution'> {
  return { type: 'commandExecution', ...fields, commandActions: [{ type: 'unknown', command: fields.command }] };
}

export function itemOfEvent(event: ToolEvent): ThreadItem {
  if (event.type === 'CommandExecution') {
    return commandItem({
      id: event.id,
      command: scriptOf(event.command),
      cwd: event.cwd.startsWith('file:///') ? fileURLToPath(event.cwd) : event.cwd,
      status: statusOf(event.status),
      aggregatedOutput: event.aggregated_output ?? null,
      exitCode: event.exit_code ?? null,
      durationMs: milliseconds(event.duration),
    });
  }
  if (event.type === 'McpToolCall') {
    const { id, server, tool, result, error = null } = event;
    return {
      type: 'mcpToolCall',
      id,
      server,
      tool,
      status: error ? 'failed' : 'completed',
      arguments: event.arguments ?? null,
      result: result ? { content: [{ type: 'text', text: textIn(result.content) }] } : null,
      error,
      durationMs: milliseconds(event.duration),
    };
  }
  const changes = Object.entries(event.changes).map(
    ([path, change]): FileChange =>
      change.type === 'update'
        ? { path, kind: { type: 'update', move_path: change.move_path ?? null }, diff: change.unified_diff }
        : { path, kind: { type: change.type }, diff: change.content },
  );
  return event.type === 'FileChange'
    ? { type: 'fileChange', id: event.id, changes, status: statusOf(event.status) }
    : { type: 'fileChange', id: event.call_id, changes, status: event.success ? 'completed' : 'failed' };
}

/** A patch has no line numbers, and the file is no longer as it was, so the hunks are numbered from 1. */
function numberHunks(body: string[]): string {
  const hunks = body.join('\n').split(/^@@.*\n?/m);
  let [before, after] = [1, 1];
  const numbered = hunks.filter(Boolean).map((hunk) => {
    const lines = hunk
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => line || ' ');
    const without = (sign: string): number => lines.filter((line) => !line.startsWith(sign)).length;
    const header = `@@ -${before},${without('+')} +${after},${without('-')} @@`;
    [before, after] = [before + without('+'), after + without('-')];
    return `${[header, ...lines].join('\n')}\n`;
  });
  return numbered.join('');
}

/** Reads a patch only to show it, so it also takes one that was refused. */
function patchItem(id: string, patch: string, cwd: string, output: string): ThreadItem {
  const sections = patch.split(/^(?=\*\*\* (?:Add|Delete|Update) File:)/m);
  const changes = sections.flatMap((section): FileChange[] => {
    const [, verb, name = ''] = /^\*\*\* (\w+) File:(.*)/.exec(section) ?? [];
    const path = resolve(cwd, name.trim());
    const body = section
      .trimEnd()
      .split(/\r?\n/)
      .filter((line) => !line.startsWith('*** '));
    if (verb === 'Add')
      return [{ path, kind: { type: 'add' }, diff: body.map((line) => `${line.slice(1)}\n`).join('') }];
    if (verb === 'Delete') return [{ path, kind: { type: 'delete' }, diff: '' }];
    const moved = /^\*\*\* Move to:(.*)/m.exec(section)?.[1];
    const kind = { type: 'update', move_path: moved ? resolve(cwd, moved.trim()) : null } as const;
    return verb ? [{ path, kind, diff: numberHunks(body) }] : [];
  });
  return { type: 'fileChange', id, changes, status: output.includes('Success. Updated') ? 'completed' : 'failed' };
}

const parseJson = (text: string): unknown => attempt(() => JSON.parse(text));

const wrappedOutput = z.object({ output: z.string(), metadata: z.object({ exit_code: z.int() }) });

/** A command's output is JSON, or text under a few lines of facts, or only the reason why it did not run. */
function outcomeOf(output: string): Pick<ItemOf<'commandExecution'>, 'status' | 'aggregatedOutput' | 'exitCode'> {
  const wrapped = wrappedOutput.safeParse(parseJson(output)).data;
  const head = /^(?:.+\n){1,6}?Output:\n?/.exec(output)?.[0];
  const code = /^(?:Process exited with code|Exit code:) (-?\d{1,9})$/m.exec(head ?? '')?.[1];
  const exitCode = wrapped?.metadata.exit_code ?? (code ? Number(code) : null);
  return {
    status: (wrapped || head) && !exitCode ? 'completed' : 'failed',
    aggregatedOutput: wrapped?.output ?? output.slice(head?.length),
    exitCode,
  };
}

/** One word, as every provider wants it. */
export const toolName = ({ namespace, name }: { namespace?: string | null; name: string }): string =>
  (namespace ? `${namespace.replace(/_+$/, '')}__${name}` : name).replace(/[^\w-]/g, '_');

const SHELL_TOOLS = new Set(['exec_command', 'shell', 'shell_command', 'container_exec']);
const argumentsSchema = z
  .object({
    cmd: z.string(),
    command: z.union([z.string(), z.array(z.string()).transform(scriptOf)]),
    workdir: z.string().nullable(),
    input: z.string(),
    path: z.string(),
  })
  .partial()
  .catch({});

export function itemOfCall(call: ToolCall, output: string, threadCwd: string): ThreadItem | undefined {
  const { call_id: id, name } = call;
  const given = call.freeform ? { input: call.input } : parseJson(call.input);
  const [, server, tool] = /^mcp__(.+?)__+(.+)/.exec(name) ?? [];
  if (server && tool) {
    const result = { content: [{ text: output }] };
    return itemOfEvent({ type: 'McpToolCall', id, server, tool, arguments: given, result });
  }
  const { cmd, command = cmd, workdir, input, path } = argumentsSchema.parse(given);
  const cwd = resolve(threadCwd, workdir ?? '.');
  if (name === 'apply_patch' && input) return patchItem(id, input, cwd, output);
  if (name === 'view_image' && path) return { type: 'imageView', id, path: resolve(cwd, path) };
  if (!SHELL_TOOLS.has(name) || !command) return undefined;
  const patch = patchInShellCommand(command);
  if (patch) return patchItem(id, patch.patch, resolve(cwd, patch.workdir ?? '.'), output);
  return commandItem({ id, command, cwd, ...outcomeOf(output), durationMs: null });
}
