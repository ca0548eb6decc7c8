export { startScriptedModel, type ScriptedModel } from './server.js';
export type { RecordedRequest, Script, Step } from './step.js';
