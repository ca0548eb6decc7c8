/**
 * For `describe.runIf(requires(...))`: says aloud what is skipped for want of what.
 * CI installs everything, so there a missing thing is a failure.
 */
export function requires(thing: string, available: boolean, tests: string): boolean {
  if (available) return true;
  if (process.env.CI) throw new Error(`CI has no ${thing}, which ${tests} need.`);
  process.stderr.write(`SKIPPED for want of ${thing}: ${tests}\n`);
  return false;
}
