import { messageOf } from '@epiphany/protocol';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { drafts, useDraft } from '../data/drafts.js';
import { latestRun } from '../data/records.js';
import { useClient, useScope } from '../data/scope.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { inPage } from '../ui/keys.js';
import { Section } from '../ui/section.js';
import { Check, runCheck } from './check.js';
import { usePlan } from './use-plan.js';

/** The checks that belong to no rule, and a way to run another. */
export function Checks({ threadId }: { threadId: string }) {
  const { state } = usePlan();
  const client = useClient();
  const key = `${threadId} check`;
  const [command, setCommand] = useDraft(key);
  const [error, setError] = useState<string>();
  const ofRules = new Set(state.invariants?.map((rule) => rule.check));
  const known = [...(state.ledger?.checks ?? []), ...useScope().runningChecks].flatMap(
    (check) => check.command?.trim() ?? [],
  );
  const others = [...new Set(known)].filter((other) => !ofRules.has(other));
  // The check gets a row of its own at once, so the field is free for the next.
  const submit = (): void => {
    setError(command.trim() ? undefined : 'Type a command to run.');
    if (!command.trim()) return;
    setCommand('');
    runCheck(client, threadId, { command }).catch((refusal: unknown) => {
      setError(messageOf(refusal));
      if (!drafts.get(key)) setCommand(command);
    });
  };
  return (
    <Section title="Other checks" count={others.length}>
      {others.map((other) => (
        <Check key={other} command={other} result={latestRun(state, other)} />
      ))}
      <form className="row" onSubmit={inPage(submit)}>
        <input
          className="input code grow"
          aria-label="Command to check"
          placeholder="A command, such as npm test"
          spellCheck={false}
          value={command}
          onChange={(event) => setCommand(event.target.value)}
        />
        <Button type="submit" icon={Play}>
          Run check
        </Button>
      </form>
      <Failure error={error} />
    </Section>
  );
}
