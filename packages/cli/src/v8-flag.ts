// Once a flag of V8's is set, compiled code can no longer be saved. The entry that saves it is a bundle of its own, so it
// hears of that through the process.
import type { EventEmitter } from 'node:events';
import { setFlagsFromString } from 'node:v8';

const EVENT = 'epiphany:beforeFlag';
const events: EventEmitter = process;

export const beforeFlag = (listener: () => void): void => void events.once(EVENT, listener);

export function setFlag(flag: string): void {
  events.emit(EVENT);
  setFlagsFromString(flag);
}
