import type { Finish } from '@epiphany/protocol';
import { Callout } from '../ui/callout.js';
import { Ticked } from '../ui/ticked.js';

const tones = { passed: 'neutral', unchecked: 'warn', failed: 'bad' } as const;

/** The harness's own account of a turn that changed files, whatever the model said. */
export function FinishLine({ finish }: { finish: Finish }) {
  return (
    <Callout tone={tones[finish.verdict]}>
      <strong>Epiphany: </strong>
      <Ticked text={finish.text} />
    </Callout>
  );
}
