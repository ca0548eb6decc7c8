import { statSync } from 'node:fs';
import { constants } from 'node:os';
import { isInside } from '@epiphany/protocol';
import { attempt } from '@epiphany/workspace';
import { bytesOf, identityOf } from './caller.js';
import type { Named } from './file-calls.js';
import type { Guards, GuardsUpdate } from './messages.js';

const { ENOENT, EROFS } = constants.errno;
const MAX_REMEMBERED = 100_000;

const folded = (path: string): string => Buffer.from(path).toString('latin1').toLowerCase();

/** Guards what no mount can: a name that does not exist yet, a link, and the `.git` of a clone at any depth. */
export class RepositoryGuard {
  /** Those of all running commands apply to each, since a process could change its tag. */
  readonly #guards = new Map<number, Guards>();
  /** The folders in which a confined command made the `.git` itself, as builds and test suites do. */
  readonly #ownCheckouts = new Set<string>();

  update([tag, guards]: GuardsUpdate): void {
    if (guards) this.#guards.set(tag, { reserved: guards.reserved.map(folded), granted: guards.granted.map(folded) });
    else this.#guards.delete(tag);
  }

  /** The error with which to refuse a change, if any. */
  refusal({ text, place }: Named): number | undefined {
    if (!place) return /(^|\/)\.(git|epiphany)(\/|$)/i.test(text) ? ENOENT : undefined;
    const { hostPath, entry, folderStats } = place;
    if (!hostPath) return undefined;
    const holds = (list: keyof Guards): boolean =>
      [...this.#guards.values()].some((guards) => guards[list].some((path) => isInside(path, hostPath.toLowerCase())));
    if (holds('granted')) return undefined;
    if (holds('reserved')) return EROFS;

    const [, checkout, rest] = /^(.*?\/)\.git(\/|$)/is.exec(hostPath) ?? [];
    if (checkout === undefined) return undefined;
    if (!rest && !entry && this.#ownCheckouts.size < MAX_REMEMBERED) this.#ownCheckouts.add(identityOf(folderStats));
    const stats = attempt(() => statSync(bytesOf(checkout)));
    return stats && this.#ownCheckouts.has(identityOf(stats)) ? undefined : EROFS;
  }
}
