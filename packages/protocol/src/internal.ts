// For Epiphany's own packages. Anything here may change in any release.
export * from './items.js';
export * from './policy.js';
export * from './records.js';
export * from './retrieval.js';
export * from './state-delta.js';
export * from './state.js';
export * from './text.js';
export * from './timeline.js';
export * from './unknown.js';
export * from './history.js';
export * from './rollout.js';
