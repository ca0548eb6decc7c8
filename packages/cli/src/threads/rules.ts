import { createHash } from 'node:crypto';
import { EpiphanyError } from '@epiphany/protocol';

/** The patch that pins a rule. Its id comes from its words, so pinning a rule twice keeps one. */
export function pinning(rule: string, check?: string): { id: string; patch: object } {
  const description = rule.trim();
  if (!description) {
    throw new EpiphanyError('invalidParams', 'The rule is empty. Say what must hold, such as "Leave db/ alone".');
  }
  const id = `rule-${createHash('sha256').update(description).digest('hex').slice(0, 6)}`;
  return { id, patch: { invariants: [{ id, description, status: 'assumed', ...(check && { check }) }] } };
}
