import { projectCommands } from '@epiphany/code-intel';
import { type CommandRun, type EpiphanyThreadState as State, isInside } from '@epiphany/protocol';
import { type Part, readParts } from '@epiphany/sandbox';
import { realPath } from '@epiphany/workspace';
import type { Company } from './content.js';
import { nameOf, type Place, startOf } from './naming.js';
import { isUsualCheck } from './runners.js';

const MAX_PARTS = 10;
const MAX_REMEMBERED = 1000;

/** A check within a command of the model's. */
export interface Recognised extends Company {
  /** As it is run from the top of the workspace. */
  command: string;
  /** Which part of the script it is. None if it is the whole. */
  index?: number;
  /** The script's output is not simply its own. */
  embedded?: boolean;
}

/** Two spellings of one command in one folder have the same key. */
const keyOf = ({ folder, text }: Part): string =>
  `${realPath(folder)}\0${text.replace(/(?<=^|&& )(npm|pnpm|yarn) (?:run(?:-script)? test|t)(?= |$)/, '$1 test').replace(/(?<=^|&& )(pnpm|yarn) run /, '$1 ')}`;

/** Finds the checks in the commands that a model runs. A check is named by all its words, so a narrower run proves only itself. */
export class Recogniser {
  /** By root and command; null for a command of several parts. */
  readonly #keys = new Map<string, string | null>();

  async checksIn(state: State, place: Place, run: CommandRun): Promise<Recognised[]> {
    const { root, top } = place;
    const cwd = realPath(run.cwd);
    // The rules come last, so that theirs is the spelling which is recorded.
    const own = [
      ...(state.ledger?.checks?.map(({ command }) => command) ?? []),
      ...(state.invariants?.flatMap(({ check }) => check?.trim() ?? []) ?? []),
    ];
    const { parts } = await readParts(run.command, cwd);
    const whole = nameOf(state, place, cwd, run.command.trim());
    if (own.includes(whole) && (await this.#keyOf(whole, startOf(state, place, whole))) === null)
      return [{ command: whole }];

    const candidates = parts.filter(({ isPlain, folder }) => isPlain && isInside(top, realPath(folder)));
    if (candidates.length === 0) return [];
    const drafted = candidates.some(({ mayWrite }) => mayWrite) ? Object.values(projectCommands(root)) : [];
    const known = new Map<string | null, string>();
    for (const command of [...drafted, ...own])
      if (command) known.set(await this.#keyOf(command, startOf(state, place, command)), command);
    const embedded = parts.filter(({ words }) => words[0] !== 'cd').length > 1 || /(?<!\d)>/.test(run.command);
    const found = candidates.flatMap((part) => {
      const index = parts.indexOf(part);
      const command =
        known.get(keyOf(part)) ??
        (isUsualCheck(part.words, part.folder) && nameOf(state, place, realPath(part.folder), part.text));
      return command
        ? { command, index, embedded, isFollowed: parts.slice(index + 1).some(({ mayWrite }) => mayWrite) }
        : [];
    });
    const editing = parts.flatMap(({ mayWrite }, at) =>
      mayWrite && found.every(({ index }) => index !== at) ? at : [],
    );
    return found.slice(-MAX_PARTS).map((check) => ({
      ...check,
      edits: { before: editing.some((at) => at < check.index), after: editing.some((at) => at > check.index) },
    }));
  }

  async #keyOf(command: string, root: string): Promise<string | null> {
    const id = `${root}\0${command}`;
    let key = this.#keys.get(id);
    if (key !== undefined) return key;
    const parts = (await readParts(command, root)).parts.filter(({ words }) => words[0] !== 'cd');
    const [only] = parts;
    // A wrapper or an operator that a check names is part of what it asks.
    const isBare =
      only?.isPlain && parts.length === 1 && !/[|;<>\n]|\btimeout /.test(command.replace(/'[^']*'|"[^"]*"/g, ''));
    key = isBare && !/^\w+=/.test(command.replace(only.text, '').replace(/^cd .* && /, '')) ? keyOf(only) : null;
    if (this.#keys.size >= MAX_REMEMBERED) this.#keys.clear();
    this.#keys.set(id, key);
    return key;
  }
}
