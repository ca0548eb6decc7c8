export { embedTexts } from './embed.js';
export type {
  MessageItem,
  ModelAnswer,
  ModelEvent,
  ModelFailure,
  ModelItem,
  ModelRequest,
  ModelResult,
  Part,
  Provider,
  ReasoningItem,
  StreamOptions,
  ToolCallItem,
  ToolOutputItem,
  ToolSpec,
  WireApi,
} from './port.js';
export { findModel, type FoundModel } from './find-model.js';
export { probeProvider, type ProbeResult } from './probe.js';
export { builtInProvider, type BuiltInProvider, builtInProviders } from './providers.js';
export { streamResponse } from './stream.js';
export { knowsPatches, schemaStopsCalls } from './vendors.js';
