import { flatLine, messageOf } from '@epiphany/protocol';
import type { QdrantClient } from '@qdrant/js-client-rest';
import type { CollectionPicker } from './collection.js';
import { inBatches, type Point, type VectorStore } from './vector-store.js';

const TIMEOUT_MS = 30_000;
const IDS_PER_REQUEST = 1000;
const POINTS_PER_REQUEST = 200;

const toUuid = (id: string): string => id.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const fromUuid = (uuid: string | number): string => String(uuid).replaceAll('-', '');

/** A point is an id, a vector and the day of its last use: no text and no path. */
export class QdrantStore implements VectorStore {
  readonly #client: QdrantClient;
  readonly #address: string;
  readonly #apiKey: string | undefined;
  #collection = '';
  #dimension: number | undefined;

  static async open(
    server: { url: string; apiKey?: string | undefined },
    pick: CollectionPicker,
  ): Promise<QdrantStore> {
    const { QdrantClient: Client } = await import('@qdrant/js-client-rest').catch((cause: unknown) => {
      throw new Error('Qdrant needs the package @qdrant/js-client-rest. Install it.', { cause });
    });
    return new QdrantStore(Client, server, pick);
  }

  private constructor(
    Client: typeof QdrantClient,
    { url, apiKey }: { url: string; apiKey?: string | undefined },
    private readonly pick: CollectionPicker,
  ) {
    // The client's own complaint would quote the key.
    if (apiKey && /[^!-~]/.test(apiKey)) throw new Error("Qdrant's key has a character that no key has. Check it.");
    const { origin, pathname } = new URL(url);
    const prefix = pathname.replace(/\/+$/, '');
    [this.#address, this.#apiKey] = [origin + prefix, apiKey];
    // Left to itself the client drops the URL's path, adds a port to it, and writes warnings to the terminal.
    const headers = { 'api-key': apiKey };
    this.#client = new Client({
      url: origin,
      prefix,
      port: null,
      headers,
      checkCompatibility: false,
      timeout: TIMEOUT_MS,
    });
  }

  get place(): string {
    return `the collection ${this.#collection} of Qdrant at ${this.#address}`;
  }

  async dimension(): Promise<number | undefined> {
    this.#dimension ??= await this.#ask(async (client) => {
      const names = (await client.getCollections()).collections.map(({ name }) => name);
      this.#collection = this.pick(names);
      if (!names.includes(this.#collection)) return undefined;
      return Number((await client.getCollection(this.#collection)).config.params.vectors?.size ?? 0);
    });
    return this.#dimension;
  }

  async lastUsed(ids: string[]): Promise<Map<string, number>> {
    const days = new Map<string, number>();
    if ((await this.dimension()) === undefined) return days;
    for (const batch of inBatches(ids.map(toUuid), IDS_PER_REQUEST)) {
      const points = await this.#ask((client) => client.retrieve(this.#collection, { ids: batch, with_payload: true }));
      for (const { id, payload } of points) days.set(fromUuid(id), Number(payload?.used ?? 0));
    }
    return days;
  }

  async put(points: Point[], used: number): Promise<void> {
    if ((await this.dimension()) === undefined) await this.#create(points[0]!.vector.length);
    const stored = points.map(({ id, vector }) => ({ id: toUuid(id), vector: [...vector], payload: { used } }));
    await this.#ask((client) => client.upsert(this.#collection, { wait: true, points: stored }));
  }

  /** Setting the payload alone would fail for a point that someone has pruned meanwhile. */
  async markUsed(ids: string[], used: number): Promise<void> {
    for (const batch of inBatches(ids.map(toUuid), POINTS_PER_REQUEST)) {
      await this.#ask(async (client) => {
        const found = await client.retrieve(this.#collection, { ids: batch, with_vector: true });
        const points = found.flatMap(({ id, vector }) =>
          Array.isArray(vector) ? { id, vector, payload: { used } } : [],
        );
        if (points.length > 0) await client.upsert(this.#collection, { wait: true, points });
      });
    }
  }

  async nearest(vector: Float32Array, limit: number, among?: string[]): Promise<{ id: string; similarity: number }[]> {
    const filter = among && { must: [{ has_id: among.map(toUuid) }] };
    const { points } = await this.#ask((client) =>
      client.query(this.#collection, { query: [...vector], limit, filter, with_payload: false }),
    );
    return points.map(({ id, score }) => ({ id: fromUuid(id), similarity: score }));
  }

  async prune(day: number): Promise<number> {
    if ((await this.dimension()) === undefined) return 0;
    const filter = { must: [{ key: 'used', range: { lt: day } }] };
    return this.#ask(async (client) => {
      const { count } = await client.count(this.#collection, { filter, exact: true });
      await client.delete(this.#collection, { filter, wait: true });
      return count;
    });
  }

  async #create(size: number): Promise<void> {
    try {
      await this.#ask((client) => client.createCollection(this.#collection, { vectors: { size, distance: 'Cosine' } }));
    } catch (error) {
      // A teammate may have been quicker.
      if ((await this.dimension()) === undefined) throw error;
    }
    // In strict mode, as in Qdrant's cloud, only an indexed field can be filtered.
    await this.#ask((client) =>
      client.createPayloadIndex(this.#collection, { field_name: 'used', field_schema: 'integer' }),
    );
  }

  async #ask<T>(request: (client: QdrantClient) => Promise<T>): Promise<T> {
    try {
      return await request(this.#client);
    } catch (error) {
      // The collection may be gone.
      this.#dimension = undefined;
      const said = whatWentWrong(error);
      const safe = flatLine(this.#apiKey ? said.replaceAll(this.#apiKey, '[key]') : said, 300);
      throw new Error(`Qdrant at ${this.#address} ${safe}. Check it, and [search.qdrant].`, { cause: error });
    }
  }
}

function whatWentWrong(error: unknown): string {
  const { status, data, cause }: { status?: number; data?: { status?: { error?: string } }; cause?: Error } =
    Object(error);
  if (status) return `answered HTTP ${status}: ${data?.status?.error ?? messageOf(error)}`;
  return `did not answer (${cause?.message || messageOf(error)})`;
}
