export { looksBlocked } from './blocked.js';
export { startCommand, type Command, type CommandOptions } from './command.js';
export { sandboxStatus, type SandboxStatus } from './confine/detect.js';
export { type Hiding, readRule } from './confine/read-rules.js';
export { canWrite } from './confine/write-rules.js';
export { isReadOnlyCommand } from './shell/read-only.js';
export { splitCommands } from './shell/split.js';
