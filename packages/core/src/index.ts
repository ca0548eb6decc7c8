export { Harness, type HarnessOptions, openHarness, type StartOptions, type ThreadOptions } from './harness.js';
export type { Loop, Model } from './loop/loop.js';
export { runLoop } from './loop/run-loop.js';
export type { Session, TurnOptions } from './session/session.js';
export type { Extension, TurnInfo } from './turn/callbacks.js';
