import { Play } from 'lucide-react';
import { useState } from 'react';
import { latestRun } from '../data/records.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/callout.js';
import { Section } from '../ui/section.js';
import { Check } from './check.js';
import { usePlan } from './use-plan.js';

/** The checks that belong to no rule, and a way to run another. */
export function Checks({ threadId }: { threadId: string }) {
  const { state } = usePlan();
  const [command, setCommand] = useState('');
  const { run, busy, error } = useAction();
  const ofRules = new Set(state.invariants?.map((rule) => rule.check));
  const others = (state.ledger?.checks ?? []).filter((check) => !ofRules.has(check.command));
  const submit = (): void =>
    run(async (client) => {
      await client.request('thread/epiphany/check', { threadId, command });
      setCommand('');
    });
  return (
    <Section title="Other checks" count={others.length}>
      {others.map((check) => (
        <Check key={check.command} command={check.command} result={latestRun(state, check.command)} />
      ))}
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <input
          className="input code grow"
          aria-label="Command to check"
          placeholder="A command, such as npm test"
          required
          spellCheck={false}
          value={command}
          onChange={(event) => setCommand(event.target.value)}
        />
        <Button type="submit" icon={Play} busy={busy}>
          Run check
        </Button>
      </form>
      <Failure error={error} />
    </Section>
  );
}
