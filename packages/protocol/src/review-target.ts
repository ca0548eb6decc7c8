import type { ReviewTarget } from './items.js';

/** What a user means by the words after `/review`. */
export function reviewTargetOf(argument: string): ReviewTarget {
  const [, kind, name = ''] = /^(base|commit) +(\S+)$/.exec(argument) ?? [];
  if (kind === 'base') return { type: 'baseBranch', branch: name };
  if (kind === 'commit') return { type: 'commit', sha: name };
  return argument ? { type: 'custom', instructions: argument } : { type: 'uncommittedChanges' };
}
