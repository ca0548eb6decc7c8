import { type RecallOptions, saidIn } from '@epiphany/memory';
import { EpiphanyError, type RecallHit, type RolloutRecord } from '@epiphany/protocol';
import { surviving, textIdOf } from '@epiphany/rollout';
import type { Project } from './project.js';

/** A secret may have become known since it was stored. */
const masked = ({ workspace }: Project, hits: RecallHit[]): RecallHit[] => {
  const masks = workspace.masks.refresh();
  return hits.map((hit) => ({ ...hit, excerpt: masks.mask(hit.excerpt) }));
};

export const recall = async (project: Project, query: string, options?: RecallOptions): Promise<RecallHit[]> =>
  masked(project, await project.recall.search(query, options));

/** The whole text that a hit's id names. A thread that is not stored finds its own in `own`. */
export async function recallWhole(
  project: Project,
  id: string,
  own?: { id: string; records: RolloutRecord[] },
): Promise<RecallHit> {
  const said = own && saidIn(surviving(own.records).records).find(({ text }) => textIdOf(text) === id);
  const hit =
    own && said
      ? {
          id,
          threadId: own.id,
          turnId: said.turnId,
          kind: said.kind,
          at: said.record.timestamp,
          excerpt: said.text,
          offset: 0,
          length: said.text.length,
        }
      : await project.recall.read(id);
  const [whole] = masked(project, hit ? [hit] : []);
  if (whole) return whole;
  throw new EpiphanyError(
    'notFound',
    `Nothing in this project's threads has the id ${JSON.stringify(id.slice(0, 80))}.`,
  );
}
