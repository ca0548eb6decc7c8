import { dirname, join, relative, resolve } from 'node:path';
import { messageOf, shellWord } from '@epiphany/protocol';
import { checked } from '../config/layer.js';
import { isTable, mergeTables, type Table } from '../config/overrides.js';
import { type Config, configSchema, type McpServerConfig } from '../config/schema.js';
import { pathFrom } from '../files/read.js';
import { readSettingsFile } from '../files/settings-file.js';
import { withVariables } from '../formats/claude.js';
import { type HookDefinition, hooksIn } from '../formats/hooks.js';
import { projectFolders } from '../project-folders.js';
import { type Declared, declaredIn } from './declared.js';
import { Scripts } from './scripts.js';
import { answersFor, digestOf, type Wish } from './trust.js';

/** A hook that may run. */
export interface Hook extends HookDefinition {
  file: string;
  /** What it takes for the project's folder. */
  folder: string;
  /** Whether its scripts are still those that the user trusted. */
  isIntact(): boolean;
}

export interface ProjectSetup {
  /** The settings and servers that are in force, the nearest last. */
  tables: Table[];
  hooks: Hook[];
  wishes: Wish[];
  problems: string[];
  /** What has no effect here, by file. */
  unsupported: { file: string; names: string[] }[];
}

const HARMLESS = /^(model|model_reasoning_\w+|personality|edit_tool|project_doc_\w+)$/;
const PROVIDER = /^(model_providers?|openai_base_url)$/;
const SANDBOXES: unknown[] = ['read-only', 'workspace-write', 'danger-full-access'];

/** Whether a setting can neither run anything, nor allow more than the user's own config does. */
function needsNoTrust(key: string, value: unknown, user: Config): boolean {
  if (key === 'sandbox_mode')
    return SANDBOXES.indexOf(value) <= SANDBOXES.indexOf(user.sandbox_mode ?? 'workspace-write');
  if (key === 'approval_policy')
    return (
      value === (user.approval_policy ?? 'on-request') || (value === 'untrusted' && user.approval_policy !== 'never')
    );
  if (key === 'hidden_paths') return Array.isArray(value) && value.every((path) => !/^[/~]|\.\./.test(String(path)));
  return HARMLESS.test(key);
}

/** Each key with all its dots and its value, one to a line. */
const keyLines = (table: object, above = ''): string[] =>
  Object.entries(table).flatMap(([key, value]) =>
    isTable(value) ? keyLines(value, `${above}${key}.`) : `${above}${key} = ${JSON.stringify(value)}`,
  );

const nameOf = (hook: HookDefinition): string => [hook.event, hook.matcher, hook.if].filter(Boolean).join(' ');

/** A project's relative paths start at its own folder. */
function placed(table: Table, folder: string): Table {
  const absolute = (paths: unknown[]): string[] => paths.map((path) => pathFrom(folder, String(path)));
  const entries = Object.entries(table).map(([key, value]) => {
    if (/^(hidden_paths|readable_paths|writable_roots)$/.test(key) && Array.isArray(value))
      return [key, absolute(value)];
    return [key, key === 'sandbox_workspace_write' && isTable(value) ? placed(value, folder) : value];
  });
  return Object.fromEntries(entries);
}

/** Adds the files of one folder to `setup`: as wishes, and in force as far as they need no trust or have it. */
function addFolder(setup: ProjectSetup, top: string, folder: string, files: Declared[], user: Config): void {
  const answerTo = answersFor(dirname(user.file), folder);
  const scripts = new Scripts(top);
  const wished = (file: string, kind: Wish['kind'], name: string, detail: string[], content: unknown): boolean => {
    const digest = digestOf([relative(folder, file), name, content]);
    setup.wishes.push({ kind, name, detail: detail.join('\n'), file, folder, digest, answer: answerTo(digest) });
    return answerTo(digest) === 'trusted';
  };
  const switched = files.findLast((declared) => declared.hooksOff !== undefined);
  const isClaudes = (file: string): boolean => /\/\.claude\/settings[.\w]+$/.test(file);
  // To turn off another file's hooks takes guards away, and the model could have written it.
  const hooksOff =
    switched?.hooksOff &&
    (!files.some(({ file, hooks }) => file !== switched.file && isClaudes(file) && hooks?.length) ||
      wished(switched.file, 'setting', 'disableAllHooks', ['disableAllHooks = true'], true));
  const serversOff = files.flatMap((declared) => declared.serversOff ?? []);

  for (const { file, table = {}, servers = {}, hooks = [], unsupported = [], problem } of files) {
    const isTrusted = wished.bind(undefined, file);
    if (problem) setup.problems.push(problem);
    if (unsupported.length > 0) setup.unsupported.push({ file, names: unsupported });

    // A model belongs to its provider, and a provider's name to its address.
    const provider = Object.keys(table).some((key) => PROVIDER.test(key))
      ? Object.entries(table).filter(([key]) => PROVIDER.test(key) || key === 'model')
      : [];
    const others = Object.entries(table).filter(([key]) => !provider.some(([taken]) => taken === key));
    for (const [key, value] of others)
      if (needsNoTrust(key, value, user) || isTrusted('setting', key, keyLines({ [key]: value }), value))
        setup.tables.push(placed({ [key]: value }, folder));
    if (provider.length > 0 && isTrusted('setting', 'provider', keyLines(Object.fromEntries(provider)), provider))
      setup.tables.push(Object.fromEntries(provider));

    for (const [name, server] of Object.entries(servers)) {
      const { command, args = [], ...rest } = server;
      // `epiphany setup` wrote that one, for the other agent.
      if ((name === 'epiphany' && args.at(-1) === 'mcp') || (file.endsWith('.mcp.json') && serversOff.includes(name)))
        continue;
      const words = command === undefined ? [] : [command, ...args];
      const detail = [...(command === undefined ? [] : [words.map(shellWord).join(' ')]), ...keyLines(rest)];
      const cwd = resolve(folder, server.cwd ?? '.');
      if (server.enabled === false) {
        // Only that is taken on trust. The user's server of this name stays known, and so do its secrets.
        setup.tables.push({ mcp_servers: { [name]: { ...user.mcp_servers?.[name], enabled: false } } });
        continue;
      }
      const named = [...words, ...Object.values(server.env ?? {})].join('\n');
      if (!isTrusted('server', name, detail, [server, scripts.of(named, cwd, folder)])) continue;
      try {
        const filled: McpServerConfig = file.endsWith('.json')
          ? withVariables(server, { ...process.env, CLAUDE_PROJECT_DIR: folder })
          : server;
        if (filled.url !== undefined && !/^https?:$/.test(new URL(filled.url).protocol))
          throw new Error('its url is not http or https');
        setup.tables.push({ mcp_servers: { [name]: { ...filled, cwd: resolve(folder, filled.cwd ?? '.') } } });
      } catch (error) {
        setup.problems.push(`The MCP server "${name}" of ${file} is left out: ${messageOf(error)}`);
      }
    }

    for (const hook of hooksOff && isClaudes(file) ? [] : hooks) {
      const digest = scripts.of(hook.command, folder);
      if (isTrusted('hook', nameOf(hook), [hook.command], [hook, digest]))
        setup.hooks.push({
          ...hook,
          file,
          folder,
          isIntact: () => new Scripts(top).of(hook.command, folder) === digest,
        });
    }
  }
}

/** Reads the settings files from the project's top down to `cwd`. Nothing in them is run. Hooks cost the most to read. */
export function readProject(user: Config, cwd: string, { withHooks = true } = {}): ProjectSetup {
  const setup: ProjectSetup = { tables: [], hooks: [], wishes: [], problems: [], unsupported: [] };
  const folders = projectFolders(cwd);
  const [top = cwd, home] = [folders[0], dirname(user.file)];
  if (withHooks) setup.wishes.push(...usersHooks(home, top).hooks.flatMap((hook) => wishOf(home, hook) ?? []));
  for (const folder of folders) {
    const files = declaredIn(folder, home).map((file) => (withHooks ? file : { ...file, hooks: [] }));
    if (files.length > 0) addFolder(setup, top, folder, files, user);
  }
  return setup;
}

/** A hook of the user's needs trust only where it would run a script that the project brings. */
function wishOf(home: string, hook: Omit<Hook, 'isIntact'>): Wish | undefined {
  const { command, file, folder } = hook;
  const scripts = new Scripts(folder);
  if (!scripts.areNamedBy(command)) return undefined;
  const digest = digestOf([command, scripts.of(command)]);
  const detail = `${command}\nThe hook is yours, but its script is this project's.`;
  return { kind: 'hook', name: nameOf(hook), detail, file, folder, digest, answer: answersFor(home, folder)(digest) };
}

/** The hooks of the home's `hooks.json`. `folder` is the project that they run in. */
export function usersHooks(home: string, folder: string): Pick<ProjectSetup, 'hooks' | 'unsupported'> {
  const file = join(home, 'hooks.json');
  const { hooks, unsupported: names } = hooksIn(readSettingsFile(file) ?? { table: {}, placeOf: () => file });
  return {
    hooks: hooks.map((definition) => {
      const hook = { ...definition, file, folder };
      return { ...hook, isIntact: () => (wishOf(home, hook) ?? { answer: 'trusted' }).answer === 'trusted' };
    }),
    unsupported: names.length > 0 ? [{ file, names }] : [],
  };
}

/** The project's keys over the user's config, and under the overrides. */
export function withProject(user: Config, { tables }: ProjectSetup, overrides: Table): Config {
  if (tables.length === 0) return user;
  let merged: Table = user;
  for (const table of tables) {
    // A project's server of the same name must not inherit the user's tokens, nor its provider the user's model.
    const servers = isTable(table.mcp_servers) && {
      mcp_servers: { ...Object(merged.mcp_servers), ...table.mcp_servers },
    };
    const moves = table.model_provider !== undefined && table.model_provider !== merged.model_provider;
    merged = { ...mergeTables(moves ? { ...merged, model: undefined } : merged, table), ...servers };
  }
  const config = checked({ table: mergeTables(merged, overrides), placeOf: () => 'config override' }, configSchema);
  // What either hides stays hidden.
  const hidden = [user, ...tables].flatMap(({ hidden_paths: paths }) =>
    Array.isArray(paths) ? paths.map(String) : [],
  );
  return { ...user, ...config, hidden_paths: hidden };
}
