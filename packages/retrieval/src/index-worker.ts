// The entry of a worker thread: answers each list of paths with the bytes of their segment.
import { parentPort, workerData } from 'node:worker_threads';
import { SegmentBuilder } from './indexing/segment-builder.js';

const builder = new SegmentBuilder(workerData.root, workerData.withIds);

parentPort?.on('message', (paths: string[]) => {
  for (const path of paths) builder.add(path);
  const bytes = builder.finish();
  parentPort?.postMessage(bytes, [bytes.buffer]);
});
