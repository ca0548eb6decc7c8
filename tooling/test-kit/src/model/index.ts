export { configFor } from './config.js';
export { startScriptedModel, type ScriptedModel } from './server.js';
export type { RecordedRequest, Script, Step } from './step.js';
export { call, gate, patch, patchText, shell } from './steps.js';
export { outputsIn, textsIn } from './sent.js';
