import { type RecallOptions, saidIn } from '@epiphany/memory';
import { EpiphanyError, type RecallHit, type RolloutRecord } from '@epiphany/protocol';
import { surviving, textIdOf } from '@epiphany/rollout';
import { pastedSecretsIn } from '../secrets/pasted.js';
import type { Project } from './project.js';

const LONGEST_SECRET = 2000;

/** A secret may have become known since it was stored, and an excerpt may hold only a part of one. */
function masking(project: Project): NonNullable<RecallOptions['present']> {
  const masks = project.workspace.masks.refresh();
  return ({ excerpt, offset, kind }, { text, folder }) => {
    project.learnSecretsOf(folder);
    // This learns the lines of any key in it.
    if (text.includes('PRIVATE KEY')) masks.mask(text);
    const [start, end] = [offset, offset + excerpt.length];
    // A long word may have been cut, and is masked only when whole.
    const before = text
      .slice(Math.max(0, start - LONGEST_SECRET), start)
      .split(/\s/)
      .at(-1);
    const after = /\s$/.test(excerpt) ? '' : text.slice(end, end + LONGEST_SECRET).split(/\s/)[0];
    const wide = `${before}${excerpt}${after}`;
    const safe = kind === 'request' ? pastedSecretsIn(text).mask(masks.mask(wide)) : masks.mask(wide);
    return safe === wide ? excerpt : safe.toWellFormed();
  };
}

export const recall = async (project: Project, query: string, options?: RecallOptions): Promise<RecallHit[]> =>
  project.recall.search(query, { ...options, present: masking(project) });

/** The whole text that a hit's id names. A thread that is not stored finds its own in `own`. */
export async function recallWhole(
  project: Project,
  id: string,
  own?: { id: string; records: RolloutRecord[] },
): Promise<RecallHit> {
  // What recall itself printed is in no index, but a compaction may have put its id in its place.
  const said =
    own && saidIn(surviving(own.records).records, { withRecalled: true }).find(({ text }) => textIdOf(text) === id);
  const hit =
    own && said
      ? {
          id,
          threadId: own.id,
          turnId: said.turnId,
          kind: said.kind,
          at: said.record.timestamp,
          excerpt: project.workspace.masks.refresh().mask(said.text),
          offset: 0,
          length: said.text.length,
        }
      : await project.recall.read(id, { present: masking(project) });
  if (hit) return hit;
  throw new EpiphanyError(
    'notFound',
    `Nothing in this project's threads has the id ${JSON.stringify(id.slice(0, 80))}.`,
  );
}
