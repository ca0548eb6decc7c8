// The entry of a worker thread: answers each list of paths with the bytes of their segment.
import { parentPort, workerData } from 'node:worker_threads';
import { SegmentBuilder } from './indexing/segment-builder.js';
import { Vocabulary } from './indexing/vocabulary.js';

/** Batches share a vocabulary until it is so large that looking up costs more than learning again. */
const MAX_TERMS = 300_000;

const root: string = workerData;
let vocabulary = new Vocabulary();

parentPort?.on('message', (paths: string[]) => {
  if (vocabulary.keys.length > MAX_TERMS) vocabulary = new Vocabulary();
  const builder = new SegmentBuilder(root, vocabulary);
  for (const path of paths) builder.add(path);
  const bytes = builder.finish();
  parentPort?.postMessage(bytes, [bytes.buffer]);
});
