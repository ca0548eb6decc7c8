// Measures how soon the page can be used on a map of 2,000 anchored nodes. It needs Chromium.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser, narrowWindow, spawnEpiphany, startUi } from '@epiphany/e2e/launch';
import { Rig } from './rig/server.js';
import { MACHINE } from './rig/setting.js';
import { median, prose, time } from './rig/timing.js';

const NODES = 2000;
const NODES_PER_FILE = 10;
const ROUNDS = 7;
const MAX_MS = 1000;

/** A script that resolves just after the first frame with this element. `waitForFunction` polls by an eval, which the page forbids. */
const whenDrawn = (selector: string): string => `new Promise(function look(done) {
  requestAnimationFrame(() => (document.querySelector('${selector}') ? setTimeout(() => done(performance.now())) : look(done)));
})`;

/** Each node is a function of its own, calls two others, and is anchored by the real command. */
async function makeWorkspace(rig: Rig): Promise<void> {
  const numbers = Array.from({ length: NODES }, (_, n) => n);
  const fileOf = (n: number): string => `src/file${Math.floor(n / NODES_PER_FILE)}.js`;
  for (const folder of ['src', '.epiphany']) mkdirSync(join(rig.cwd, folder));
  for (const n of numbers)
    writeFileSync(
      join(rig.cwd, fileOf(n)),
      `export function part${n}(x) {\n  const y = x + ${n};\n  return '${prose(40, n)}' + y;\n}\n`,
      { flag: 'a' },
    );
  const nodes = numbers.map((n) => {
    const start_line = (n % NODES_PER_FILE) * 4 + 1;
    return {
      id: `n${n}`,
      title: `Part ${n}`,
      purpose: prose(100, n),
      code_refs: [{ path: fileOf(n), start_line, end_line: start_line + 3 }],
    };
  });
  const edges = numbers.slice(1).flatMap((n) =>
    [...new Set([n >> 2, n >> 1])].map((from) => ({
      id: `e${from}-${n}`,
      source_id: `n${from}`,
      target_id: `n${n}`,
      kind: 'calls',
    })),
  );
  writeFileSync(
    join(rig.cwd, '.epiphany/map.json'),
    JSON.stringify({ format_version: 1, graphs: { architecture: { nodes, edges } } }),
  );
  const { code, errors } = await spawnEpiphany(['map', 'reanchor'], rig).ended;
  if (code !== 0) throw new Error(errors);
}

await Rig.use(async (rig) => {
  await makeWorkspace(rig);
  const server = await rig.launch();
  const threadId = await server.thread();
  await server.turn(threadId, 'Hello');
  await server.stop();

  const browser = await launchBrowser();
  const ui = await startUi(rig);
  try {
    console.log(`${MACHINE}, browser ${browser.version()}. Milliseconds, over ${ROUNDS} loads with an empty cache.`);
    const rows: Record<string, object> = {};
    for (const [name, path] of Object.entries({ workspace: '/map', thread: `/threads/${threadId}/map` })) {
      const [drawn, opened]: [number[], number[]] = [[], []];
      for (let round = 0; round < ROUNDS; round++) {
        const page = await browser.newPage(narrowWindow);
        // By the page's own clock, from the start of the navigation to the frame that has the cards.
        await page.addInitScript(`window.drawn = ${whenDrawn('.map-node')}`);
        await page.goto(new URL(path + ui.url.search, ui.url).href, { waitUntil: 'commit' });
        drawn.push(await page.evaluate('window.drawn'));
        opened.push(
          await time(async () => {
            await page.keyboard.type(`fpart ${NODES - 1 - round}\n`);
            await page.evaluate(whenDrawn('.inspector .code-row'));
          }),
        );
        await page.close();
      }
      rows[name] = {
        'first load': Math.round(drawn[0] ?? 0),
        'median load': Math.round(median(drawn)),
        'find and open a node': Math.round(median(opened)),
      };
      if (median(drawn) > MAX_MS) process.exitCode = 1;
    }
    console.table(rows);
  } finally {
    await Promise.all([browser.close(), ui.stop()]);
  }
});
