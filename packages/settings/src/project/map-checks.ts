import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '@epiphany/workspace';
import * as z from 'zod';
import { addTrust, answersFor, digestOf, type Wish } from './trust.js';

// The check of a map's rule runs by itself after a turn, as a hook does, and so needs the same trust.

const MAX_MAP_BYTES = 8 * 1024 * 1024;

const mapSchema = z.object({
  invariants: z.array(z.object({ id: z.string(), check: z.string().optional(), author: z.unknown().optional() })),
});

const digestOfCheck = (command: string): string => digestOf(['check', command.trim()]);

/** Those of a folder's map. Whatever is wrong with the map is reported by those who load it. */
export function checkWishes(home: string, folder: string): Wish[] {
  const file = join(folder, '.epiphany', 'map.json');
  const map = attempt(() => {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > MAX_MAP_BYTES) return undefined;
    return mapSchema.parse(JSON.parse(new TextDecoder().decode(readFileSync(file))));
  });
  if (!map) return [];
  const answerTo = answersFor(home, folder);
  return map.invariants.flatMap(({ id, check, author }): Wish | [] => {
    if (!check?.trim() || author === 'model') return [];
    const digest = digestOfCheck(check);
    return { kind: 'check', name: id, detail: check.trim(), file, folder, digest, answer: answerTo(digest) };
  });
}

export const isCheckTrusted = (home: string, folder: string, command: string): boolean =>
  answersFor(home, folder)(digestOfCheck(command)) === 'trusted';

/** For the checks that the user has put in the map themselves. */
export const trustChecks = (home: string, folder: string, commands: readonly string[]): void =>
  addTrust(home, folder, commands.map(digestOfCheck));
