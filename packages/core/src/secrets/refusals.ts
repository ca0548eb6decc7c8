import type { PatchPlan } from '@epiphany/apply-patch';
import { EpiphanyError } from '@epiphany/protocol';
import { type Masks, masksIn } from '@epiphany/sandbox';

export const aboutMask = (mask: string): string =>
  `${mask} stands for a secret that you are not shown, and is not its value. Leave that text as it is and out of what you send, or refer to the secret by its variable.`;

/** Refuses a plan after which the files would hold a mask more often than before: it would replace the real value. */
export function refuseWrittenMasks({ writes }: Pick<PatchPlan, 'writes'>): void {
  const balance = new Map<string, number>();
  const count = (entry: PatchPlan['writes'][number]['after'], step: number): void => {
    if (!entry || !('content' in entry) || !entry.content.includes('[masked:')) return;
    for (const mask of masksIn(entry.content.toString())) balance.set(mask, (balance.get(mask) ?? 0) + step);
  };
  for (const { before, after } of writes) {
    count(before, -1);
    count(after, 1);
  }
  const [added] = [...balance].find(([, more]) => more > 0) ?? [];
  if (added) throw new EpiphanyError('notApproved', `The edit would write a mask into a file. ${aboutMask(added)}`);
}

/** A command or an MCP tool may write what it is given, and we cannot see where. */
export function refuseSentMasks(masks: Masks, input: string): void {
  const mask = masks.usedIn(input);
  if (mask) throw new EpiphanyError('notApproved', aboutMask(mask));
}

/** Turns a rule for reads into a check that throws. */
export const guardOf =
  (canRead: (path: string) => boolean) =>
  (path: string): void => {
    if (canRead(path)) return;
    throw new EpiphanyError(
      'notApproved',
      `${path} is hidden, since it may hold credentials. The user can allow it with readable_paths in config.toml.`,
    );
  };
