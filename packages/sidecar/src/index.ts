export { answerHook } from './hook.js';
export { HostTools, hostToolNames } from './host.js';
