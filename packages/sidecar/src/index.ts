export { answerHook } from './hook.js';
export { HostTools } from './host.js';
