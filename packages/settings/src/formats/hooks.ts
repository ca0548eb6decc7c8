import { shellWord } from '@epiphany/protocol';
import { attempt } from '@epiphany/workspace';
import * as z from 'zod';
import { isNear } from '../config/keys.js';
import { checked, type Layer, refuse } from '../config/layer.js';

// The format of hooks that Claude Code and Codex share.

export const HOOK_EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

/** Epiphany's own hook for a host, however it is launched, but not a script of the user's that also runs it. */
export const SIDECAR_HOOK = /^(?:[^;&|]*[\s/'"])?(?:epiphany(?:\.js)?|epi)['"]? hook$/;

/** Claude Code's tools that have no counterpart here. */
const NO_SUCH_TOOLS =
  /^(\|?(Agent|AskUserQuestion|ExitPlanMode|Glob|Grep|MultiEdit|NotebookEdit|Skill|Task|TodoWrite|WebSearch))+$/;

export interface HookDefinition {
  event: HookEvent;
  command: string;
  /** A regular expression for the tool's name, or for how the session starts. */
  matcher?: string | undefined;
  /** A rule such as `Bash(git *)`, which the call must also fit. */
  if?: string | undefined;
  /** In seconds. */
  timeout?: number | undefined;
  /** Nothing waits for it, or reads its answer. */
  async?: boolean | undefined;
  /** It was written for Codex, where every edit is an `apply_patch`. */
  codex?: boolean | undefined;
}

const handler = z
  .object({
    type: z.string().trim().toLowerCase().default('command'),
    command: z.string().optional(),
    args: z.array(z.string()).optional(),
    if: z.string().optional(),
    timeout: z.number().positive().optional(),
    async: z.boolean().optional(),
    codex: z.boolean().optional(),
  })
  .refine(({ type, command }) => type !== 'command' || command?.trim(), 'expected a command');
const matcher = z
  .string()
  .refine((text) => text === '*' || attempt(() => new RegExp(text)), 'expected a regular expression');
const groups = z.array(z.object({ matcher: matcher.nullish(), hooks: z.array(handler) })).optional();
const schema = z.object({
  hooks: z.looseObject(Object.fromEntries(HOOK_EVENTS.map((event) => [event, groups]))).optional(),
});

/** With `args` there is no shell, and only this one variable is filled in. */
const asWord = (word: string): string =>
  word
    .split('${CLAUDE_PROJECT_DIR}')
    .map((part) => part && shellWord(part))
    .join('"$CLAUDE_PROJECT_DIR"') || "''";

/** The hooks of a file that can run here, and in words those that cannot. */
export function hooksIn(layer: Layer, { codex = false } = {}): { hooks: HookDefinition[]; unsupported: string[] } {
  const misplaced = HOOK_EVENTS.find((event) => event in layer.table);
  if (misplaced)
    throw refuse([`${layer.placeOf([misplaced])}: ${misplaced} would have no effect: put it under "hooks".`]);
  const misspelt = Object.keys(layer.table).find((key) => key !== 'hooks' && isNear(key, 'hooks'));
  if (misspelt) throw refuse([`${layer.placeOf([misspelt])}: ${misspelt} would have no effect: did you mean hooks?`]);
  const { hooks: events = {} } = checked(layer, schema);
  const unsupported = new Set<string>();
  for (const [event, value] of Object.entries(events)) {
    const meant = HOOK_EVENTS.find((known) => isNear(event, known));
    if (meant && meant !== event)
      throw refuse([`${layer.placeOf(['hooks', event])}: ${event} would have no effect: did you mean ${meant}?`]);
    const handlers = groups.safeParse(value).data?.flatMap((group) => group.hooks) ?? [];
    if (!meant && handlers.some(({ command = '' }) => !SIDECAR_HOOK.test(command))) unsupported.add(`${event} hooks`);
  }
  const hooks = HOOK_EVENTS.flatMap((event) =>
    (events[event] ?? []).flatMap((group) =>
      group.hooks.flatMap(({ type, command = '', args, ...rest }): HookDefinition[] => {
        const lack =
          type === 'command'
            ? NO_SUCH_TOOLS.test(group.matcher ?? '') && `hooks for ${group.matcher}`
            : `hooks of the type ${type}`;
        if (lack) unsupported.add(lack);
        if (lack || SIDECAR_HOOK.test(command)) return [];
        const line = args ? [command, ...args].map(asWord).join(' ') : command;
        return [{ event, matcher: group.matcher || undefined, command: line, ...rest, codex: codex || rest.codex }];
      }),
    ),
  );
  return { hooks, unsupported: [...unsupported] };
}
