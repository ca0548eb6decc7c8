import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { Pace } from '@epiphany/workspace';
import { decodeSegment, type Segment } from './indexing/segment.js';
import { SegmentBuilder } from './indexing/segment-builder.js';

/** Below this, starting a worker takes longer than the work. */
const WORKER_THRESHOLD_BYTES = 1_500_000;
const BATCH_BYTES = 3_000_000;
const MAX_WORKERS = 4;
/** Each worker compiles the indexer anew, on another core. Only past this size does it pay to leave no core for that. */
const ALL_CORES_BYTES = 64_000_000;

export interface BuildJob {
  root: string;
  /** Whether chunks get the ids by which their vectors are known. */
  withIds: boolean;
  /** `bytes` is the work that a file stands for. */
  files: { path: string; bytes: number }[];
  signal: AbortSignal;
  onSegment: (segment: Segment) => Promise<void>;
}

/** Indexes files without holding up the event loop: a few here in short slices, many in worker threads. */
export async function buildSegments(job: BuildJob): Promise<void> {
  const { root, files, onSegment } = job;
  if (files.length === 0) return;
  const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
  if (bytes < WORKER_THRESHOLD_BYTES) {
    const builder = new SegmentBuilder(root, job.withIds);
    await Pace.each(files, ({ path }) => builder.add(path));
    return onSegment(decodeSegment(builder.finish()));
  }
  const batches = toBatches(files);
  const cores = availableParallelism() - (bytes < ALL_CORES_BYTES ? 1 : 0);
  const workers = Math.max(1, Math.min(cores, MAX_WORKERS, batches.length));
  const outcomes = await Promise.allSettled(Array.from({ length: workers }, () => runWorker(job, batches)));
  job.signal.throwIfAborted();
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}

function toBatches(files: BuildJob['files']): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const { path, bytes } of files) {
    if (room <= 0) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(path);
    room -= bytes;
  }
  return batches;
}

async function runWorker({ root, withIds, signal, onSegment }: BuildJob, queue: string[][]): Promise<void> {
  // This URL is right from src, from dist and in a bundle. The host's flags, such as loaders, would only slow it.
  const worker = new Worker(new URL('../dist/index-worker.js', import.meta.url), {
    workerData: { root, withIds },
    execArgv: [],
  });
  try {
    const next = async (): Promise<Uint8Array<ArrayBuffer> | undefined> => {
      const batch = queue.shift();
      if (!batch) return undefined;
      worker.postMessage(batch);
      const [bytes] = await once(worker, 'message', { signal });
      return bytes;
    };
    // The worker has its next batch before the last one's segment is taken in.
    let bytes = await next();
    while (bytes) [bytes] = await Promise.all([next(), onSegment(decodeSegment(bytes))]);
  } finally {
    void worker.terminate();
  }
}
