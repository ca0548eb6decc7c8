/** A piece of the prompt. `kind` names it in the rollout. */
export interface Fragment {
  kind: string;
  role: 'developer' | 'user';
  text: string;
}

const TAGS = [
  'epiphany_state',
  'permissions_instructions',
  'collaboration_mode',
  'developer_instructions',
  'personality',
  'skills_instructions',
  'agents_md',
  'environment_context',
  'turn_aborted',
  'conversation_summary',
] as const;

export type Tag = (typeof TAGS)[number];

// Other agents wrap the block in `system-reminder`. Invisible characters do not hide a tag from a model.
const spelled = (tag: string): string => tag.split('').join('\\p{Cf}*');
const TAG_START = new RegExp(`<(?=[\\s\\p{Cf}/]*(?:${[...TAGS, 'system-reminder'].map(spelled).join('|')}))`, 'giu');

/** The text, unable to open or close any fragment. Other markup, such as `Array<string>`, stays as it is. */
export function inert(text: string): string {
  return text.toWellFormed().replace(TAG_START, '&lt;');
}

/** `inert`, and on one line, so that it cannot pass for a heading or for another entry. */
export function oneLine(text: string): string {
  return inert(text.replace(/\r\n|[\n\r\v\f\x85\u2028\u2029]/g, ' ⏎ ').replace(/\p{Cc}/gu, ' '));
}

/** A fragment whose body cannot leave its tag. */
export function tagged(tag: Tag, role: Fragment['role'], body: string): Fragment {
  return { kind: tag, role, text: `<${tag}>\n${inert(body)}\n</${tag}>` };
}
