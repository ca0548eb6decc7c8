import { AppServerClient, type Transport } from '@epiphany/app-server-protocol';

export interface Connection {
  /** The latest client that shook hands. Each reconnection makes a new one, which is the cue to load again. */
  client?: AppServerClient;
  live: boolean;
  /** Attempts that have failed in a row. */
  failures: number;
}

const retryDelayMs = (failures: number): number => Math.min(250 * 2 ** failures, 3000);

/** Connects, and connects again whenever the connection drops. Returns the function that stops it. */
export function keepConnected(open: () => Transport, onChange: (connection: Connection) => void): () => void {
  let connection: Connection = { live: false, failures: 0 };
  let client: AppServerClient;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopped = false;

  const report = (changes: Partial<Connection>): void => {
    connection = { ...connection, ...changes };
    if (!stopped) onChange(connection);
  };
  const attempt = async (): Promise<void> => {
    client = new AppServerClient(open());
    try {
      await client.initialize({ name: 'epiphany-web', version: '1' });
      report({ client, live: true, failures: 0 });
      await client.closed;
      report({ live: false });
    } catch {
      client.close();
      report({ failures: connection.failures + 1 });
    }
    if (!stopped) timer = setTimeout(() => void attempt(), retryDelayMs(connection.failures));
  };

  void attempt();
  return () => {
    stopped = true;
    clearTimeout(timer);
    client.close();
  };
}
