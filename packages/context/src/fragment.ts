import type { Fragment } from '@epiphany/protocol';

export type { Fragment };

const TAGS = [
  'epiphany_state',
  'permissions_instructions',
  'collaboration_mode',
  'developer_instructions',
  'personality_instructions',
  'skills_instructions',
  'agents_md',
  'environment_context',
  'review_instructions',
  'mcp_instructions',
  'unfinished_answer',
  'answer_format',
  'turn_aborted',
  'conversation_summary',
  'running_commands',
  'loop_warning',
  'specialists',
  'specialist_role',
  'failed_checks',
  'hook_output',
  'web_page',
  'recalled_history',
] as const;

export type Tag = (typeof TAGS)[number];

// Other agents wrap the block in `system-reminder`.
const RESERVED = new RegExp(`^(${TAGS.join('|')}|system-reminder)`, 'i');

/** A `<` and the name after it. Spaces and invisible characters do not hide a tag from a model. */
const TAG_START = /<(?=([\w\s/\xad\u200b-\u200f\u202a-\u202e\u2060-\u206f-]*))/g;

/** The text, unable to open or close any fragment. Other markup, such as `Array<string>`, stays as it is. */
export function inert(text: string): string {
  const escape = (bracket: string, name: string): string =>
    RESERVED.test(name.replace(/[^\w-]/g, '')) ? '&lt;' : bracket;
  return text.toWellFormed().replace(TAG_START, escape);
}

/** `inert`, and on one line, so that it cannot pass for a heading or for another entry. */
export function oneLine(text: string): string {
  return inert(text.replace(/\r\n|[\n\r\v\f\x85\u2028\u2029]/g, ' ⏎ ').replace(/[\0-\x1f\x7f-\x9f]/g, ' '));
}

/** A fragment whose body cannot leave its tag. */
export function tagged(tag: Tag, role: Fragment['role'], body: string): Fragment {
  return { kind: tag, role, text: `<${tag}>\n${inert(body)}\n</${tag}>` };
}
