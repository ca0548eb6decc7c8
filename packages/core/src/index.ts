export { Harness, type HarnessOptions, type StartOptions, type ThreadOptions } from './harness.js';
export { latestEpiphanyStateFromRolloutItems } from './rollout/replay.js';
export type { Session, TurnOptions } from './session/session.js';
