import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { PRIVATE_FILE, PRIVATE_FOLDER, storing } from '@epiphany/rollout';
import { isAbsent } from '@epiphany/workspace';
import * as z from 'zod';

/** Leave for one exact command in one folder, for all that start with some words, or for an MCP tool. */
const grantSchema = z.union([
  z.object({ command: z.string(), cwd: z.string(), unconfined: z.boolean() }),
  z.object({ prefix: z.array(z.string()), unconfined: z.boolean() }),
  z.object({ server: z.string(), tool: z.string() }),
]);
export type Grant = z.infer<typeof grantSchema>;

/** Programs that run whatever they are given. */
const INTERPRETER = /^((ba|da|z|k|fi)?sh|python[\d.]*|node|deno|bun|ruby|perl|php|npx|uvx|eval|source|\.)$/;
/** Programs whose next words are another command. */
const WRAPPER = /^(sudo|doas|env|xargs|nohup|nice|timeout|command|exec|watch|ssh)$/;
/** Subcommands whose next word says what is run. */
const RUNS = /^(run|exec|x|dlx)$/;

const startsWith = (words: string[], prefix: string[]): boolean =>
  prefix.length > 0 && prefix.every((word, index) => words[index] === word);

/** A program and its subcommand. Cut after an option, as in `rm -rf` or `sh -c`, a prefix would allow anything. */
function prefixFor(words: string[], suggested: string[] | undefined): string[] {
  const program = basename(words[0] ?? '');
  if (WRAPPER.test(program)) return words;
  if (suggested && startsWith(words, suggested) && !INTERPRETER.test(program)) return suggested;
  const length = RUNS.test(words[1] ?? '') ? 3 : 2;
  return words[length - 1]?.startsWith('-') ? words : words.slice(0, length);
}

/** The parts of a command that no grant covers. */
export const uncovered = (parts: string[][], grants: readonly Grant[]): string[][] =>
  parts.filter((words) => !grants.some((grant) => 'prefix' in grant && startsWith(words, grant.prefix)));

/** Prefixes that together cover all these parts. None if one would allow anything, as the `sh` of `curl … | sh` would. */
export function prefixesFor(parts: string[][], suggested: string[] | undefined): string[][] {
  const prefixes: string[][] = [];
  for (const words of parts) {
    if (!prefixes.some((prefix) => startsWith(words, prefix))) prefixes.push(prefixFor(words, suggested));
  }
  const allowsAnything = ([program = '', ...rest]: string[]): boolean =>
    rest.every((word) => word.startsWith('-')) && [INTERPRETER, WRAPPER].some((kind) => kind.test(basename(program)));
  return prefixes.some(allowsAnything) ? [] : prefixes;
}

/** A project's grants, one to a line. A line that cannot be read grants nothing, and is named to `warn`. */
export function readGrants(file: string, warn: (message: string) => void): Grant[] {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    if (isAbsent(error)) return [];
    throw error;
  }
  return text.split('\n').flatMap((line, index) => {
    try {
      return line.trim() ? [grantSchema.parse(JSON.parse(line))] : [];
    } catch {
      warn(`${file}:${index + 1} is no approval, and is passed over.`);
      return [];
    }
  });
}

export function storeGrants(file: string, grants: readonly Grant[]): void {
  storing(file, () => {
    mkdirSync(dirname(file), PRIVATE_FOLDER);
    // An editor may have left the last line open.
    const lines = grants.map((grant) => `\n${JSON.stringify(grant)}`);
    appendFileSync(file, lines.join(''), { mode: PRIVATE_FILE, flush: true });
  });
}
