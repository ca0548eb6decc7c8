export { type Harness, openHarness, type Session } from './api.js';
export type { HarnessOptions, StartOptions, ThreadOptions } from './harness.js';
export type { TurnOptions } from './turn/start-turn.js';
