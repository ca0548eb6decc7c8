import { type FileDelta, type FileVersion, isFolderDelta, sameVersion } from './file-delta.js';
import { isDependencies } from './small-tree.js';

interface Stay {
  reason: string;
  uncertain?: true;
}

/** All that the deltas did to one path. */
export interface Chain {
  /** The file before any of them. */
  start: FileVersion | null;
  /** The latest changes, as far back as they may be taken. */
  own: FileDelta[];
  /** Why the change before those stays, if there is one. */
  stays: Stay | undefined;
}

export const survivorOf = (lost: string): string =>
  `the command that wrote it also destroyed ${lost}, which cannot be restored, and it may be all that is left of that`;

/** By call, something that it destroyed and that was not kept. A deleted file says the most. */
function lossesOf(deltas: readonly FileDelta[]): Map<number | undefined, FileDelta> {
  const losses = new Map<number | undefined, FileDelta>();
  for (const delta of deltas) {
    if (delta.unkept && delta.call !== undefined && (!losses.has(delta.call) || isDeletedFile(delta)))
      losses.set(delta.call, delta);
  }
  return losses;
}

const isDeletedFile = (delta: FileDelta): boolean => !delta.after && !isFolderDelta(delta);

/** The files that commands made before something that was not kept was deleted, each with that. One may be its copy. */
function heirsOf(deltas: readonly FileDelta[]): Map<FileDelta, string> {
  const heirs = new Map<FileDelta, string>();
  /** By path, a command's latest change to a file that a command made. */
  const made = new Map<string, FileDelta>();
  let hasLost = false;
  for (const delta of deltas) {
    const { path, before, after, unkept, call, edit } = delta;
    if (call === undefined) continue;
    if (after) {
      if (!edit && (!before || made.has(path))) made.set(path, delta);
      continue;
    }
    const origin = made.get(path);
    made.delete(path);
    // With what the agent itself built, nothing of the user's goes.
    const wasBuilt = origin && !origin.uncertain && !origin.unrestorable && !hasLost;
    if (!unkept || wasBuilt || isDependencies(path)) continue;
    hasLost = true;
    for (const heir of made.values()) if (!heirs.has(heir)) heirs.set(heir, path);
  }
  return heirs;
}

const lossOf = (delta: FileDelta, unkept: string): string =>
  isDeletedFile(delta) ? `it was deleted, and is lost: ${unkept}` : unkept;

export function chainsOf(
  deltas: readonly FileDelta[],
  { includeUncertain }: { includeUncertain?: boolean | undefined },
): Map<string, Chain> {
  const [losses, heirs] = [lossesOf(deltas), heirsOf(deltas)];
  const stayOf = (delta: FileDelta): Stay | undefined => {
    const loss = losses.get(delta.call);
    // What a deleted file held may have gone into any file, and what a folder held only into a new one.
    const isSurvivor = loss && loss !== delta && delta.after && (!delta.before || isDeletedFile(loss));
    const reason = delta.unrestorable ?? (isSurvivor ? survivorOf(loss.path) : undefined);
    if (reason) return { reason };
    const lost = heirs.get(delta);
    if (lost)
      return { reason: `${lost} was deleted later and cannot be restored, and this may be all that is left of it` };
    if (!delta.uncertain || includeUncertain) return undefined;
    return delta.unkept
      ? { reason: `${delta.uncertain}, and ${lossOf(delta, delta.unkept)}` }
      : { reason: delta.uncertain, uncertain: true };
  };

  const byPath = new Map<
    string,
    { start: FileVersion | null; links: { delta: FileDelta; stay: Stay | undefined }[] }
  >();
  for (const delta of deltas) {
    const chain = byPath.get(delta.path) ?? { start: delta.before, links: [] };
    byPath.set(delta.path, chain);
    const { links } = chain;
    const [last, stay] = [links.at(-1), stayOf(delta)];
    // Two changes that stay can cancel out, as `git stash` and `git stash pop` do.
    const cancels =
      stay && last?.stay && sameVersion(last.delta.before, delta.after) && sameVersion(last.delta.after, delta.before);
    if (cancels) links.pop();
    else links.push({ delta, stay });
  }

  const chains = new Map<string, Chain>();
  for (const [path, { start, links }] of byPath) {
    let at = links.findLastIndex(({ stay }) => stay);
    let stays = links[at]?.stay;
    for (let next = links[at + 1]?.delta; next?.unkept; next = links[++at + 1]?.delta)
      stays = { reason: lossOf(next, next.unkept) };
    chains.set(path, { start, own: links.slice(at + 1).map(({ delta }) => delta), stays });
  }
  return chains;
}
