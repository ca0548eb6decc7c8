import { distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { isTable, type Table } from './overrides.js';
import { fileSchema } from './schema.js';

// Keys that have no effect, and those among them that were surely meant to protect.

export interface StrayKey {
  path: string[];
  /** What was meant, if the key is a near miss of one that protects. */
  advice?: string;
}

const AT_TOP = 'at the top of the file, above every [table]';
/** Keys that mean nothing else wherever they stand, with their place. */
const PLACES: Record<string, string> = {
  sandbox_mode: AT_TOP,
  approval_policy: AT_TOP,
  hidden_paths: AT_TOP,
  sandbox_workspace_write: 'as a table of its own',
  shell_environment_policy: 'as a table of its own',
  network_access: 'under [sandbox_workspace_write]',
  writable_roots: 'under [sandbox_workspace_write]',
  exclude_slash_tmp: 'under [sandbox_workspace_write]',
  exclude_tmpdir_env_var: 'under [sandbox_workspace_write]',
  ignore_default_excludes: 'under [shell_environment_policy]',
  include_only: 'under [shell_environment_policy]',
  default_tools_approval_mode: 'under [mcp_servers.<name>]',
  approval_mode: 'under [mcp_servers.<name>.tools.<tool>]',
  enabled_tools: 'under [mcp_servers.<name>]',
  disabled_tools: 'under [mcp_servers.<name>]',
};
/** These protect too, but other tables may have a use for such words. */
const PLAIN_WORDS = ['profile', 'profiles', 'inherit', 'exclude', 'filters', 'enabled', 'tools'];
/** Values that give a key away, whatever it is called. */
const BY_VALUE = new Map([
  ...['read-only', 'workspace-write'].map((value) => [value, 'sandbox_mode'] as const),
  ...['untrusted', 'on-request', 'on-failure'].map((value) => [value, 'approval_policy'] as const),
]);
/** Other words for a key that protects, by its letters. Each counts only in a table that has the key `beside`. */
const SYNONYMS: [beside: string, words: RegExp, meant?: string][] = [
  ['sandbox_mode', /^(sandbox(ed|ing|policy|type|level)?|readonly(mode)?)$/],
  ['approval_policy', /^(ask(for)?|require)?approvals?(mode|required)?$/],
  [
    'hidden_paths',
    /^(hid(den|e)|den(y|ied)|block(ed)?|excluded?|ignored?|secret|private)(read)?((path|file|dir|folder)s?)?$/,
  ],
  ['sandbox_mode', /^(default|active|use)profile$/, 'profile'],
  ['shell_environment_policy', /^(shellenv(ironment)?(policy)?|env(ironment)?policy|inherit(env)?)$/],
  ['sandbox_mode', /^(allow|enable|disable|no)?network(enabled)?$/, 'network_access'],
  ['exclude', /^(exclude|deny|block|unset|remove|drop|hide)/],
  ['include_only', /^(include|only|allowonly|allowlist|whitelist)/],
  ['disabled_tools', /^(block|den[yi]|disallow|exclude|forbid|hid).*(tools|list)$/],
  ['enabled_tools', /^(allow|include|only).*(tools|list)$/],
  ['default_tools_approval_mode', /^(ask(for)?|requires?|tools?|default)?(approvals?|confirm(ation)?)$/],
  ['approval_mode', /^(requires?)?approval$/],
];
/** Codex's tables for what Epiphany does not have at all. They use some of the same keys. */
const FOREIGN = new Set(['apps', 'plugins', 'tool_suggest']);

const letters = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, '');
export const isNear = (key: string, known: string): boolean =>
  distance(letters(key), letters(known)) <= (known.length > 6 ? 2 : 1);

function inner(schema: z.core.$ZodType | undefined): z.core.$ZodType | undefined {
  return schema instanceof z.ZodOptional ? inner(schema.unwrap()) : schema;
}

/** The key that protects which an unknown one was meant to be. `siblings` are the keys that are known beside it. */
function meant(path: string[], value: unknown, siblings: string[]): string | undefined {
  const key = path.at(-1) ?? '';
  const beside = siblings.find((known) => (known in PLACES || PLAIN_WORDS.includes(known)) && isNear(key, known));
  if (beside) return beside;
  // Other agents turn a server off this way.
  if (key === 'disabled' && value === true && siblings.includes('enabled')) return 'enabled = false';
  const byValue = typeof value === 'string' && key !== 'trust_level' ? BY_VALUE.get(value) : undefined;
  if (byValue) return byValue;
  const known = Object.keys(PLACES).find((name) => isNear(key, name) || isNear(path.slice(-2).join(''), name));
  return FOREIGN.has(path[0] ?? '') && known?.match(/tools|approval_mode/) ? undefined : known;
}

function synonymOf(key: string, siblings: string[]): string | undefined {
  const found = SYNONYMS.find(([beside, words]) => siblings.includes(beside) && words.test(letters(key)));
  return found && (found[2] ?? found[0]);
}

/** Every key of `table` that nothing reads. Of an unknown table only its name is given, and the near misses in it. */
export function strayKeys(table: Table, profiles: readonly string[]): StrayKey[] {
  const adviceFor = (key: string): string => `did you mean ${key}${key in PLACES ? `, ${PLACES[key]}` : ''}?`;

  function* walk(here: Table, schema: z.core.$ZodType | undefined, above: string[]): Iterable<StrayKey> {
    const shape = schema instanceof z.ZodObject ? schema.shape : {};
    const named = schema instanceof z.ZodRecord ? inner(schema.valueType) : undefined;
    for (const [key, value] of Object.entries(here)) {
      const path = [...above, key];
      const known = named ?? (Object.hasOwn(shape, key) ? inner(shape[key]) : undefined);
      // A line appended to the file lands in its last table, even one of variables or headers.
      const isFreeText = named instanceof z.ZodString;
      if (key === 'profile' && (!known || isFreeText) && profiles.some((name) => name === value)) {
        yield { path, advice: `did you mean profile, ${AT_TOP}?` };
      } else if (isFreeText) {
        // A name in capitals is a variable of the server's own.
        const placed = Object.keys(PLACES).find((name) => /[a-z]/.test(key) && letters(name) === letters(key));
        if (placed) yield { path, advice: adviceFor(placed) };
      } else if (known) {
        const hasKeys = known instanceof z.ZodObject || known instanceof z.ZodRecord;
        if (isTable(value) && hasKeys) yield* walk(value, known, path);
      } else {
        const near = meant(path, value, Object.keys(shape));
        const within = near
          ? []
          : [value]
              .flat()
              .filter(isTable)
              .flatMap((entry) => [...walk(entry, undefined, path)]);
        const intended = near ?? (within.length > 0 ? undefined : synonymOf(key, Object.keys(shape)));
        if (intended) yield { path, advice: adviceFor(intended) };
        else if (schema) yield { path };
        yield* within;
      }
    }
  }
  return [...walk(table, fileSchema, [])];
}
