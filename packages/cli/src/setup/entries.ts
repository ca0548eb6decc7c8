import { isDeepStrictEqual } from 'node:util';
import { problemsOf, shellWord } from '@epiphany/protocol';
import { SIDECAR_HOOK } from '@epiphany/settings';
import * as z from 'zod';
import { type Document, isEmpty, type Path, valueAt } from './document.js';
import { HOOK_TIMEOUT, type Host, type Launcher } from './hosts.js';

// Epiphany's entries in a host's settings. Whatever the user has added to one of them stays.

const SERVER_NAME = 'epiphany';

const hooksSchema = z.object({
  hooks: z
    .record(z.string(), z.array(z.object({ hooks: z.array(z.object({ command: z.unknown().optional() })).optional() })))
    .optional(),
});

function read<Schema extends z.ZodType>(document: Document, schema: Schema): z.infer<Schema> {
  const parsed = schema.safeParse(document.value);
  if (parsed.success) return parsed.data;
  const problems = problemsOf(parsed.error, 'its top level');
  throw new TypeError(problems.slice(0, 3).join('; '));
}

/** Makes whatever parents are missing, and touches nothing that is already right. */
export function put(document: Document, path: Path, value: unknown): void {
  if (isDeepStrictEqual(valueAt(document.value, path), value)) return;
  const [parent, key = ''] = [path.slice(0, -1), path.at(-1)];
  if (valueAt(document.value, parent) !== undefined) document.set(path, value);
  else put(document, parent, typeof key === 'number' ? [value] : { [key]: value });
}

/** Takes with it each parent that would be left with nothing. A group's matcher means nothing without its hooks. */
function drop(document: Document, path: Path): void {
  const parent = path.slice(0, -1);
  const { [String(path.at(-1))]: _dropped, matcher: _matcher, ...rest } = Object(valueAt(document.value, parent));
  if (parent.length > 0 && isEmpty(rest)) drop(document, parent);
  else document.remove(path);
}

function ourHooks(document: Document): Path[] {
  return Object.entries(read(document, hooksSchema).hooks ?? {}).flatMap(([event, groups]) =>
    groups.flatMap(({ hooks = [] }, group) =>
      hooks.flatMap(({ command }, index) =>
        typeof command === 'string' && SIDECAR_HOOK.test(command) ? [['hooks', event, group, 'hooks', index]] : [],
      ),
    ),
  );
}

/** Brings a hook of an earlier set-up up to date. Its group is widened only if no other hook is in it. */
function update(document: Document, hook: Path, wanted: { command: string; timeout: number; matcher?: string }): void {
  put(document, [...hook, 'command'], wanted.command);
  if (valueAt(document.value, [...hook, 'timeout']) === HOOK_TIMEOUT)
    put(document, [...hook, 'timeout'], wanted.timeout);
  const group = hook.slice(0, 3);
  const matcher = valueAt(document.value, [...group, 'matcher']);
  const isAlone = valueAt(document.value, [...group, 'hooks', 1]) === undefined;
  if (!wanted.matcher || typeof matcher !== 'string' || !/^[\w|]+$/.test(matcher) || !isAlone) return;
  put(document, [...group, 'matcher'], [...new Set(`${matcher}|${wanted.matcher}`.split('|'))].join('|'));
}

export function addHooks(document: Document, host: Host, launcher: Launcher): void {
  const command = [...launcher, 'hook'].map(shellWord).join(' ');
  for (const [event, { timeout, ...group }] of Object.entries(host.events)) {
    const known = ourHooks(document).find((path) => path[1] === event);
    const count = read(document, hooksSchema).hooks?.[event]?.length ?? 0;
    if (known) update(document, known, { command, timeout, ...group });
    else put(document, ['hooks', event, count], { ...group, hooks: [{ type: 'command', command, timeout }] });
  }
}

export function removeHooks(document: Document): void {
  for (const path of ourHooks(document).reverse()) drop(document, path);
}

function hasServer(document: Document, { serversKey }: Host): boolean {
  const servers = z.looseObject({ [SERVER_NAME]: z.object({}).optional() });
  return read(document, z.object({ [serversKey]: servers.optional() }))[serversKey]?.[SERVER_NAME] !== undefined;
}

export function addServer(document: Document, host: Host, [command, ...args]: Launcher): void {
  const path = [host.serversKey, SERVER_NAME];
  const launch = { command, args: [...args, 'mcp'] };
  if (!hasServer(document, host)) return put(document, path, { ...launch, ...host.serverDefaults });
  const lacking = Object.entries(host.serverDefaults).filter(
    ([key]) => valueAt(document.value, [...path, key]) === undefined,
  );
  for (const [key, value] of [...Object.entries(launch), ...lacking]) put(document, [...path, key], value);
}

export function removeServer(document: Document, host: Host): void {
  if (hasServer(document, host)) drop(document, [host.serversKey, SERVER_NAME]);
}
