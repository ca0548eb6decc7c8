import { parentPort, workerData } from 'node:worker_threads';
import type { Listening, Role } from './watch/messages.js';
import { serveSpawns } from './watch/spawner.js';
import { Supervisor } from './watch/supervisor.js';

const job: Role = workerData;
if (!parentPort) throw new Error('This file runs only as a worker.');
if (job.role === 'spawner') {
  serveSpawns(parentPort, job.isConfined);
} else {
  parentPort.once('message', (fds: Listening) => new Supervisor(fds, job.port, job.isConfined).run());
  parentPort.postMessage('ready');
}
