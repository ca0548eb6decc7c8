import { basename } from 'node:path';
import { problemsOf } from '@epiphany/protocol';
import { type FrontMatter, readRoleFiles } from '@epiphany/settings';
import type { Thread } from '@epiphany/thread-state';
import * as z from 'zod';
import { BUILT_IN_ROLES, type Role, roleNameOf } from './roles.js';

/** Claude Code's names for its own models, which mean nothing to another provider. */
const ALIASES = /^(inherit|default|haiku|sonnet|opus|opusplan)(\[1m\])?$/i;
const EDIT_TOOLS = /^(edit|write|multiedit|notebookedit|apply_patch|edit_file|write_file)$/;
const SHELL_TOOLS = /^(bash(\(.*)?|exec_command)$/;

const toolNames = z
  .union([z.string().transform((text) => text.match(/[^\s,(]+(\([^)]*\))?/g) ?? []), z.array(z.string())])
  .transform((names) => names.map((name) => name.trim().toLowerCase()))
  .nullish();

const baseSchema = z.enum(['worker', 'explorer', 'verifier', 'mapper']);

const frontMatterSchema = z.object({
  name: z.union([z.string(), z.number().transform(String)]).nullish(),
  description: z.string(),
  base: z.string().toLowerCase().pipe(baseSchema).nullish(),
  model: z.string().nullish(),
  permissionMode: z.string().nullish(),
  tools: toolNames,
  disallowedTools: toolNames,
});

function roleOf({ path, fields, body }: FrontMatter & { path: string }): Role {
  const { data, error } = frontMatterSchema.safeParse(fields);
  if (!data) throw new Error(problemsOf(error).join('; '));
  const { tools, disallowedTools, model } = data;
  const has = (kind: RegExp): boolean =>
    (!tools || tools.some((tool) => tool === '*' || kind.test(tool))) &&
    !disallowedTools?.some((tool) => kind.test(tool));
  const name = roleNameOf(data.name || basename(path).slice(0, -'.md'.length));
  // Whoever asks for a verifier or an explorer counts on its files not landing.
  const namesake = baseSchema.exclude(['worker']).safeParse(name).data;
  const edits = has(EDIT_TOOLS) && data.permissionMode !== 'plan';
  const base = BUILT_IN_ROLES[data.base ?? namesake ?? (edits ? 'worker' : 'explorer')];
  return {
    ...base,
    name,
    description: data.description,
    instructions: `${base.instructions}\n\n${body}`.trim(),
    model: model && !ALIASES.test(model) ? model : undefined,
    withoutShell: !has(SHELL_TOOLS),
  };
}

/** The roles that people have defined for a thread. A nearer file hides a farther one of the same name. */
export async function definedRoles(thread: Pick<Thread, 'cwd' | 'workspace' | 'warnOnce'>): Promise<Map<string, Role>> {
  const { cwd, workspace } = thread;
  const { roles, problems } = await readRoleFiles(workspace.home.root, cwd, workspace, roleOf);
  for (const problem of problems) thread.warnOnce(problem);
  return new Map(roles.map((role) => [role.name, role]));
}
