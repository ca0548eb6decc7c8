import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export async function serve(listener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** The real Qdrant that `QDRANT_URL` names, or else a stand-in for the few routes that we use. */
export async function qdrantUrl(): Promise<string> {
  if (process.env.QDRANT_URL) return process.env.QDRANT_URL;
  const collections = new Map();
  return serve(async (request, response) => {
    const [, , name, ...rest] = new URL(request.url, 'http://host').pathname.split('/');
    const body = request.method === 'GET' ? {} : await json(request);
    const { vectors, points = new Map() } = collections.get(name) ?? {};
    const [{ has_id, range } = {}] = body.filter?.must ?? [];
    const chosen = [...points.values()].filter(
      ({ id, payload }) => (!has_id || has_id.includes(id)) && (!range || payload.used < range.lt),
    );
    const routes = {
      'GET ': () =>
        name ? { config: { params: { vectors } } } : { collections: [...collections.keys()].map((name) => ({ name })) },
      'PUT ': () => collections.set(name, { vectors: body.vectors, points }),
      'PUT index': () => {},
      'PUT points': () => body.points.forEach((point) => points.set(point.id, point)),
      'POST points': () => body.ids.flatMap((id) => points.get(id) ?? []),
      'POST points/scroll': () => ({ points: chosen }),
      'POST points/count': () => ({ count: chosen.length }),
      'POST points/delete': () => chosen.forEach(({ id }) => points.delete(id)),
      'POST points/query': () => ({
        points: chosen
          .map(({ id, vector }) => ({ id, score: vector.reduce((sum, value, at) => sum + value * body.query[at], 0) }))
          .sort((a, b) => b.score - a.score)
          .slice(0, body.limit),
      }),
    };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ result: routes[`${request.method} ${rest.join('/')}`]() ?? {} }));
  });
}
