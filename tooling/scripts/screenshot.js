// Makes docs/page.png: this repository's map in the page, with one node open. It needs a build, and Chromium.
// Usage: node tooling/scripts/screenshot.js [NODE_ID]   (by default, the node titled "core")
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromiumPath, launchChromium, spawnEpiphany, startUi } from '../e2e/src/page/launch.js';
import { root } from './checkout.js';

const MAX_BYTES = 400_000;
if (!chromiumPath) throw new Error('There is no chromium on PATH. Set CHROMIUM_PATH.');

/** A copy, since the page shows its folder's name, and since a map may have to be drafted. */
async function copyRepository(place) {
  const listed = execFileSync('git', ['ls-files', '-coz', '--exclude-standard'], { cwd: root, encoding: 'utf8' });
  for (const path of listed.split('\0').filter((name) => name && existsSync(join(root, name)))) {
    cpSync(join(root, path), join(place.cwd, path));
  }
  if (existsSync(join(place.cwd, '.epiphany/map.json'))) return;
  const { code, errors } = await spawnEpiphany(['init'], place).ended;
  if (code !== 0) throw new Error(errors);
}

async function photograph(browser, url, nodeId, deviceScaleFactor) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor });
  await page.goto(url.href);
  if (nodeId) await page.goto(`${url.origin}/map?node=${encodeURIComponent(nodeId)}`);
  else await page.locator('.map-node', { has: page.getByText(/^core$/i) }).click();
  await page.locator('.inspector .code-row').first().waitFor();
  await page.locator('.loading').first().waitFor({ state: 'detached' });
  await page.mouse.move(0, 0);
  return page.screenshot();
}

async function sharpestThatFits(url, nodeId) {
  const browser = await launchChromium();
  try {
    for (const scale of [1.5, 1.25, 1]) {
      const picture = await photograph(browser, url, nodeId, scale);
      if (picture.length < MAX_BYTES) return picture;
    }
    throw new Error(`The picture does not fit in ${MAX_BYTES} bytes.`);
  } finally {
    await browser.close();
  }
}

const scratch = mkdtempSync(join(tmpdir(), 'epiphany-screenshot-'));
try {
  const place = { cwd: join(scratch, 'epiphany'), home: join(scratch, 'home') };
  await copyRepository(place);
  const { url, stop } = await startUi(place);
  const picture = await sharpestThatFits(url, process.argv[2]).finally(stop);
  writeFileSync(join(root, 'docs/page.png'), picture);
  console.log(`Wrote docs/page.png (${Math.round(picture.length / 1000)} KB).`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
