import { resolve } from 'node:path';
import type { Payload } from '@epiphany/protocol';
import { type Observation, writesBeyondView } from '@epiphany/workspace';
import { type Testimony, unseenBeyond, whileRunning } from './author.js';

/** The record of an observation, in which each change that nobody owns up to is marked as uncertain. */
export function attribute(
  root: string,
  observation: Observation,
  label: string,
  testimonies: readonly Testimony[],
): Payload<'file_changes'> {
  const { git, head, trees, unseen } = observation;
  const written = testimonies.flatMap(({ traced }) => traced ?? []);
  const earlier = new Map(observation.deltas.map(({ path, before }) => [resolve(root, path), before?.oid]));
  const changes = observation.deltas.map((delta) => {
    const file = resolve(root, delta.path);
    return testimonies.some((testimony) => testimony.wrote(file, delta, (name) => earlier.get(name)))
      ? delta
      : { ...delta, uncertain: whileRunning(label) };
  });
  const isTraced = testimonies.length > 0 && testimonies.every(({ traced }) => traced);
  return {
    changes: [...changes, ...writesBeyondView(root, observation, written)],
    root,
    unseen,
    beyond: testimonies.length === 0 ? unseenBeyond(label) : testimonies.find(({ beyond }) => beyond)?.beyond,
    unwatched: isTraced || trees.length === 0 ? undefined : trees,
    git: git.length > 0 ? git : undefined,
    head: changes.length > 0 ? head : undefined,
  };
}
