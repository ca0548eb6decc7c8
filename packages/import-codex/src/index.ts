export { importCodex, type ImportReport } from './import-codex.js';
