import * as z from 'zod';

const finishCheckSchema = z.object({
  command: z.string(),
  /** `outdated` ran, but not on this code. `blocked` could not run, and `skipped` was not started. */
  result: z.enum(['passed', 'failed', 'outdated', 'blocked', 'skipped']),
  /** The user's rules that it is the check of. */
  ruleIds: z.array(z.string()),
  /** It is known to have failed before the turn changed anything. */
  failedBefore: z.boolean().optional(),
  /** Why it could not run. */
  cause: z.string().optional(),
});
export type FinishCheck = z.infer<typeof finishCheckSchema>;

/** The harness's own account of a turn that changed files. */
export const finishSchema = z.object({
  /** All of it, as one line for people. */
  text: z.string(),
  /** `passed` only if a rule's check or all the tests ran, every check passed on the code as the turn left it, and their set-up is as it was. */
  verdict: z.enum(['passed', 'failed', 'unchecked']),
  /** The first 50, of `fileCount`. */
  files: z.array(z.string()),
  fileCount: z.int(),
  /** Those of `files` that are tests. */
  editedTests: z.array(z.string()),
  /** Those that decide what the checks run, such as a manifest's scripts. */
  editedSetUp: z.array(z.string()).optional(),
  checks: z.array(finishCheckSchema),
  /** The user's rules that the turn broke, and left so. */
  brokenRuleIds: z.array(z.string()),
});
export type Finish = z.infer<typeof finishSchema>;
