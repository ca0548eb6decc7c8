import { type Fragment, tagged } from '../fragment.js';

/** What a thread hears of its specialists. Each `subject` replaces only what was said of the same. */
export const specialistsFragment = (subject: 'roles' | 'reports' | 'unfinished', text: string): Fragment => ({
  ...tagged('specialists', 'user', text),
  kind: `specialists:${subject}`,
});

/** What a specialist is told of its job. */
export const specialistRoleFragment = (text: string): Fragment => tagged('specialist_role', 'developer', text);
