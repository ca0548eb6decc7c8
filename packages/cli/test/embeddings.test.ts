import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { writeFiles } from '@epiphany/test-kit';
import { expect, onTestFinished, test } from 'vitest';
import { newUser, PROJECT } from './user.js';

test("index embeds where the user's own config says, and search and doctor say when that is down", async () => {
  const sent: string[] = [];
  async function serve(request, response) {
    const { input } = await json(request);
    sent.push(request.headers.authorization, ...input);
    const data = input.map((text, index) => ({ index, embedding: [Number(/0\.2|levy/.test(text)), 0.1] }));
    response.end(JSON.stringify({ data }));
  }
  const server = createServer((request, response) => void serve(request, response)).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const config = `[search.embeddings]\nbase_url = "http://127.0.0.1:${server.address().port}/v1"\nmodel = "scripted"\nenv_key = "OWN_KEY"\n`;
  const user = newUser({
    ...PROJECT,
    '.epiphany/config.toml': config,
    '.env': 'DB_PASSWORD=made-up-password-1\n',
    'src/db.ts': "connect('made-up-password-1');\n",
    'private/plan.md': 'the private plan\n',
  });
  user.env.OWN_KEY = 'made-up-key';
  expect(await user.run('index')).toMatchObject({ code: 0, stderr: expect.stringContaining('Words only') });
  expect(sent).toEqual([]);

  writeFiles(user.home, { 'config.toml': `hidden_paths = ["private/plan.md"]\n${config}` });
  expect((await user.run('index', '--prune')).stdout).toContain('4 newly embedded · 0 vectors pruned');
  expect(sent[0]).toBe('Bearer made-up-key');
  expect(sent.join()).not.toMatch(/made-up-password|private plan/);
  expect((await user.json('search', 'levy')).results[0].path).toBe('src/tax.ts');

  server.close().closeAllConnections();
  expect(await user.run('search', 'sum', 'of', 'prices')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/words alone\. Nothing listens/),
  });
  expect((await user.run('doctor')).stdout).toMatch(/Embeddings +Nothing listens/);
});
