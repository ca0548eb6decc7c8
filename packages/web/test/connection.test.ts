import { memoryTransports } from '@epiphany/app-server-protocol';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { keepConnected } from '../src/data/connection.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function connect() {
  const server = { up: true, ends: [], reports: [] };
  const open = () => {
    const [near, far] = memoryTransports();
    far.onMessage = ({ id }) => id && far.send({ id, result: {} });
    if (!server.up) far.close();
    server.ends.push(far);
    return near;
  };
  return Object.assign(server, { stop: keepConnected(open, (connection) => server.reports.push(connection)) });
}

test('a dropped connection comes back with a new client, and keeps the old one meanwhile', async () => {
  const { ends, reports } = connect();
  await vi.advanceTimersByTimeAsync(0);
  ends[0].close();
  await vi.advanceTimersByTimeAsync(1000);

  expect(reports.map(({ live }) => live)).toEqual([true, false, true]);
  expect(reports[1].client).toBe(reports[0].client);
  expect(reports[2].client).not.toBe(reports[0].client);
});

test('it keeps trying, ever less often, and is back within three seconds of the server', async () => {
  const server = connect();
  await vi.advanceTimersByTimeAsync(0);
  server.up = false;
  server.ends[0].close();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(server.ends.length).toBeLessThan(30);
  expect(server.reports.at(-1)).toMatchObject({ live: false, failures: server.ends.length - 1 });

  server.up = true;
  await vi.advanceTimersByTimeAsync(3000);
  expect(server.reports.at(-1)).toMatchObject({ live: true, failures: 0 });
});

test('once stopped, it neither reports nor connects', async () => {
  const { ends, reports, stop } = connect();
  await vi.advanceTimersByTimeAsync(0);
  stop();
  await vi.advanceTimersByTimeAsync(60_000);
  expect([ends.length, reports.length]).toEqual([1, 1]);
});
