export { Memory, type Unpinned } from './memory.js';
export { dropRecallIndex, Recall, type RecallOptions } from './recall/recall.js';
export { saidIn } from './recall/texts.js';
export { RecentThreads } from './recent.js';
