import type { AppServerClient } from '@epiphany/app-server-protocol';
import type { Turn } from '@epiphany/protocol';
import { onStopSignal } from '../exit.js';

/** From now on, a request to end the process interrupts the thread. That fails only if its work has just ended. */
export const interruptOnSignal = (client: AppServerClient, threadId: string): void =>
  onStopSignal(() => void client.request('turn/interrupt', { threadId, turnId: '' }).catch(() => {}));

/** Of a turn that did not complete. */
export const whyEnded = ({ error }: Pick<Turn, 'error'>): string => error?.message ?? 'The turn was interrupted.';
