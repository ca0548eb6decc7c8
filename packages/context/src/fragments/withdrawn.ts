import { type Fragment, type Tag, tagged } from '../fragment.js';

/** The fragments that stand until they are replaced, but that a thread can also be without. */
const OPTIONAL: [Tag, Fragment['role']][] = [
  ['collaboration_mode', 'developer'],
  ['developer_instructions', 'developer'],
  ['personality_instructions', 'developer'],
  ['skills_instructions', 'developer'],
  ['review_instructions', 'developer'],
  ['agents_md', 'user'],
  ['mcp_instructions', 'user'],
];

/** History is only appended to, so instructions are taken back by saying so. Undefined for a kind that cannot be. */
export function withdrawnFragment(kind: string): Fragment | undefined {
  const optional = OPTIONAL.find(([tag]) => tag === kind);
  return optional && tagged(...optional, 'The earlier instructions of this kind no longer apply.');
}
