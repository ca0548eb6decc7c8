import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeFiles } from '@epiphany/test-kit';
import { describe, expect, test } from 'vitest';
import { hasChromium, patience, useBrowser } from '../src/page/browser.js';
import { button, card, details } from '../src/page/locators.js';
import { CART, editCart, graphs, sources } from '../src/page/shop.js';
import { useSite } from '../src/page/site.js';

const MAP = '.epiphany/map.json';
const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join('\n');
/** Lines 603 to 902 are inside a docstring. */
const long = `${numbered(600, (line) => `value_${line} = ${line}`)}\ndef explain():\n    """\n${numbered(300, (line) => `    import walrus if ${line}`)}\n    """\nlast_line = 1\n`;
const many = Object.fromEntries(
  Array.from({ length: 14 }, (_, index) => [`notes/n${index}.md`, 'otter heron\n'.repeat(8)]),
);

describe.runIf(hasChromium())('the page, for reading code and maps', () => {
  const open = useBrowser();
  const site = useSite({ ...sources, ...many, 'long.py': long });
  const writeMap = (map) => writeFiles(site.cwd, { [MAP]: JSON.stringify({ format_version: 1, ...map }) });

  test('an empty map is drafted again, and says what it watches of a folder', async () => {
    writeMap({});
    const page = await open(site.url, '/map');
    await button(page, 'Draft it again').click();
    await card(page, 'long.py').waitFor();
    writeMap({ graphs: { architecture: { nodes: [{ id: 'n', title: 'Notes', code_refs: [{ path: 'notes' }] }] } } });
    await card(page, 'Notes').click();
    await details(page).getByText('14 files. Edits to them are not watched.').waitFor();
    await details(page).getByRole('link', { name: 'n0.md', exact: true }).click();
    await page.getByRole('complementary', { name: 'File' }).getByText('otter heron').first().waitFor();
  });

  test('a ref that was written by hand is not fresh; a failed write says why; an unseen edit is not accepted', async () => {
    writeMap({ graphs });
    const page = await open(site.url, '/map?node=cart');
    await card(page, /Cart.*Not anchored yet/).waitFor();
    expect(await details(page).getByText('Fresh').count()).toBe(0);

    // No lock can be taken where a file stands in for their folder, whoever runs the test.
    const [locks, unanchored] = [join(site.home, 'locks'), readText(site.cwd, MAP)];
    writeFiles(site.home, { locks: null });
    writeFiles(site.home, { locks: '' });
    await button(page, 'Anchor').click();
    await details(page).getByRole('alert').getByText(/locks/).waitFor();
    expect(readText(site.cwd, MAP)).toBe(unanchored);
    rmSync(locks);
    mkdirSync(locks);
    await button(page, 'Anchor').click();
    await details(page).getByText('Fresh').waitFor();

    editCart(site, 'Math.round', 'Math.ceil');
    await details(page).getByRole('insertion').filter({ hasText: 'Math.ceil' }).waitFor();
    editCart(site, 'Math.ceil', 'Math.trunc');
    await button(page, 'Reanchor').click();
    await details(page).getByText('nothing was accepted').waitFor();
    await details(page).getByRole('insertion').filter({ hasText: 'Math.trunc' }).waitFor();
    await button(page, 'Reanchor').click();
    await details(page).getByText('Fresh').waitFor();
    expect(await page.evaluate(() => document.activeElement.tagName)).not.toBe('BODY');
    await page.keyboard.press('Escape');
    await page.waitForURL(`${site.url.origin}/map`);

    const edge = await page.locator('[data-id="uses-cart"] .react-flow__edge-path').boundingBox();
    await page.mouse.click(edge.x + edge.width / 2, edge.y + edge.height / 2);
    await details(page).getByRole('heading', { name: 'Checkout → Cart' }).waitFor();
  });

  test('a node is found by keyboard, and opens its whole file at its line', async () => {
    const node = (id, ref) => ({ id, title: id, code_refs: [ref] });
    const nodes = [
      node('Walrus keeper', { path: CART, symbol: 'cartTotl' }),
      node('Walrus', { path: 'long.py', start_line: 700, end_line: 700 }),
    ];
    const threadId = await site.startThread({ graphs: { architecture: { nodes } } });
    const page = await open(site.url, `/threads/${threadId}/timeline`);
    await page.getByRole('navigation', { name: 'Steps' }).waitFor();
    await page.keyboard.type('fkeeper walrus\n');
    await details(page).getByText('Nothing named “cartTotl”').waitFor();
    await page.keyboard.type('fwalrus\n');
    await details(page).getByText('Only what is marked is watched').waitFor();
    await details(page).locator('[data-singled=true] .hljs-string').waitFor();

    await details(page)
      .getByRole('link', { name: /long\.py/ })
      .click();
    const pane = page.getByRole('complementary', { name: 'File' });
    const marked = await pane.locator('[data-singled=true]').boundingBox();
    expect([marked.y > 0, marked.y < 400]).toEqual([true, true]);
    expect(await pane.textContent()).toContain('last_line');
    await button(pane, 'Widen').click();
    expect((await pane.boundingBox()).width).toBeGreaterThan(950);
    await page.keyboard.press('Escape');
    await page.waitForURL('**/map?node=Walrus');
  });

  test('the search keeps its query and its place, and a new query starts at the top', async () => {
    const page = await open(site.url, '/search?q=otter');
    const frame = page.locator('main > .scroll');
    const scrolled = () => frame.evaluate(({ scrollTop }) => scrollTop);
    await page.getByText('14 results').waitFor();
    await frame.evaluate(
      (box) => new Promise((done) => (box.addEventListener('scrollend', done), box.scrollTo(0, 900))),
    );
    for (const back of [() => page.goBack(), () => page.keyboard.press('/'), () => page.keyboard.press('5')]) {
      await page.getByRole('link', { name: 'Timeline' }).click();
      await back();
      await expect.poll(scrolled, patience).toBe(900);
      expect(await page.getByRole('searchbox').inputValue()).toBe('otter');
    }
    await page.getByRole('searchbox').fill('heron');
    await expect.poll(scrolled, patience).toBe(0);
    await button(page, 'Open the whole file').first().click();
    await page.getByRole('complementary', { name: 'File' }).getByText('otter heron').first().waitFor();
  });
});
