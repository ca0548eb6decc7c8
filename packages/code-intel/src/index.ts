export { Anchors, type TextStore } from './anchors/anchors.js';
export { draftMap } from './draft/draft-map.js';
export { mapOf } from './map/canonical.js';
export { createMap, readMap, writeMap } from './map/map-file.js';
export { mergeMaps, type MapConflict } from './map/merge.js';
export { mapToMermaid } from './map/mermaid.js';
export { MAP_PATH } from './map/parse-map.js';
export { mapJsonSchema, type WorkspaceMap } from './map/schema.js';
export { findSymbols, type SymbolQuery } from './symbols/find-symbols.js';
