export { fetchPage, type Page } from './fetch-page.js';
export { webFetchTool } from './tool.js';
