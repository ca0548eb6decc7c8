export { Agents } from './agents.js';
