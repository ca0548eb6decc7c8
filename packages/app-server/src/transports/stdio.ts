import type { Readable, Writable } from 'node:stream';
import type { Transport } from '@epiphany/app-server-protocol';
import { MAX_MESSAGE_BYTES, refusal } from '../rpc.js';
import type { AppServer } from '../server.js';

const NEWLINE = 0x0a;
const FLUSH_TIMEOUT_MS = 2000;

/** Splits on the newline byte alone. A line past the limit is refused at once, and never held in memory. */
function lineSplitter(onLine: (line: string) => void, onTooLong: (start: string) => void): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let length = 0;
  return (chunk) => {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      const wasWithin = length <= MAX_MESSAGE_BYTES;
      length += end - start;
      if (length <= MAX_MESSAGE_BYTES) parts.push(chunk.subarray(start, end));
      else if (wasWithin) onTooLong(Buffer.concat(parts.splice(0), 200).toString());
      if (newline < 0) return;
      if (length <= MAX_MESSAGE_BYTES) onLine(Buffer.concat(parts).toString());
      parts = [];
      length = 0;
      start = newline + 1;
    }
  };
}

/** Serves one client, a message to a line. Resolves, with the server closed, when the input ends. */
export async function serveStdio(
  server: AppServer,
  input: Readable = process.stdin,
  output: Writable = process.stdout,
): Promise<void> {
  // What is sent in one turn of the event loop goes out in one write.
  let pending = '';
  const flush = (): void => {
    if (pending && output.writable) output.write(pending);
    pending = '';
  };
  const transport: Transport = {
    send(message) {
      if (!pending) setImmediate(flush);
      // Some clients split lines on these two as well.
      pending += `${JSON.stringify(message).replace(/[\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16)}`)}\n`;
    },
    backlog: () => output.writableLength,
    close: () => void input.destroy(),
  };
  server.accept(transport);

  const split = lineSplitter(
    (line) => {
      let message: unknown;
      try {
        message = JSON.parse(line.trim());
      } catch {
        return; // It has no id to answer, and is no reason to end the connection.
      }
      transport.onMessage?.(message);
    },
    (start) => {
      const id = /^\s*\{(?:\s*"jsonrpc"\s*:\s*"2.0"\s*,)?\s*"id"\s*:\s*(\d{1,15}|"[\w.:-]*")/.exec(start)?.[1];
      const error = refusal('limitExceeded', `A line may have at most ${MAX_MESSAGE_BYTES >> 20} MB.`);
      transport.send({ id: id?.startsWith('"') ? id.slice(1, -1) : id ? Number(id) : null, error });
    },
  );
  input.on('data', split);
  output.on('error', () => transport.close());
  await new Promise((resolve) => input.once('end', resolve).once('close', resolve).once('error', resolve));
  split(Buffer.of(NEWLINE));

  await server.close();
  transport.onClose?.();
  flush();
  await new Promise((resolve) => {
    setTimeout(resolve, FLUSH_TIMEOUT_MS).unref();
    output.write('', resolve);
  });
}
