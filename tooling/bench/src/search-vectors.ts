// How fast search is with local vectors, in units of one ripgrep scan. The model is a stub that answers at once with
// arbitrary vectors, so the figures are the cost of all but the query's embedding, and say nothing of quality.
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { Rig } from './rig/server.js';
import { given } from './rig/setting.js';
import { median, medianOf, time } from './rig/timing.js';
import { drawQueries, QUESTION } from './search/queries.js';
import { ripgrep, timeScan } from './search/ripgrep.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { dimension: { type: 'string', default: '768' } },
});
const dimension = Number(values.dimension);
if (!(dimension >= 1)) throw new Error('usage: npm run bench -- search-vectors [--dimension N] [FOLDER]');
const cwd = given(positionals[0]);

function vectorOf(content: string): number[] {
  let state = hash('sha256', content, 'buffer').readInt32LE();
  return Array.from({ length: dimension }, () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0) >> 25);
}

const model = createServer((request, response) => {
  void text(request).then((body) => {
    const { input }: { input: string[] } = JSON.parse(body);
    response.end(JSON.stringify({ data: input.map((content, index) => ({ index, embedding: vectorOf(content) })) }));
  });
}).listen(0, '127.0.0.1');
await once(model, 'listening');
// A server on a port always has an address of this kind.
const { port } = model.address() as AddressInfo;
const config = `search.embeddings = { base_url = "http://127.0.0.1:${port}/v1", model = "stub" }`;

await Rig.use(
  async (rig) => {
    const builder = await rig.launch();
    const { embeddedChunkCount } = await builder.client.request('workspace/epiphany/index', { cwd });
    await builder.stop();

    const server = await rig.launch();
    async function ask(query: string): Promise<void> {
      const { indexSummary } = await server.client.request('workspace/epiphany/retrieve', { cwd, query });
      if (indexSummary.embeddings?.status !== 'ready')
        throw new Error(`Words answered alone: ${indexSummary.embeddings?.reason}`);
    }
    await ask(QUESTION);
    const first = performance.now() - server.spawnedAt;
    const questions = drawQueries(cwd, ripgrep(cwd, '--files', '--sort=path'), 60).short.filter((query) =>
      query.includes(' '),
    );
    // In turn, so that a busy machine slows both alike.
    const scans: number[] = [];
    const warm = await medianOf(questions.length, async (at) => {
      scans.push(await timeScan(cwd));
      return time(() => ask(questions[at] ?? ''));
    });
    const row = (label: string, ms: number): string =>
      `| ${label} | ${ms.toFixed(0)} ms | ${Number((ms / median(scans)).toPrecision(2))} |`;
    console.log(`${cwd}: ${embeddedChunkCount} vectors of dimension ${dimension}

| | Measured | In scans |
|---|---|---|
${row('One ripgrep scan', median(scans))}
${row('First answer of a new process', first)}
${row('A warm question', warm)}
| Memory | ${server.memory().toFixed(0)} MB | |`);
  },
  { config },
);
model.close();
