import { EpiphanyError, type EpiphanyThreadState } from '@epiphany/protocol';
import type { ThreadView } from '@epiphany/rollout';

export function requireState({ state, meta }: ThreadView): EpiphanyThreadState {
  if (state) return state;
  throw new EpiphanyError(
    'threadNotActive',
    `Thread ${meta.id} is plain: it has no state. Its first update gives it one.`,
  );
}
