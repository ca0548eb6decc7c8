export { type HookHost, type HookTurn, ThreadHooks } from './thread-hooks.js';
