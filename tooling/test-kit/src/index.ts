export { eventually, makeInbox, refusal, text } from './client.js';
export { commitAll, git, makeFolder, makeRepository, readText, writeFiles, type Files } from './folders.js';
export { requires } from './requires.js';
