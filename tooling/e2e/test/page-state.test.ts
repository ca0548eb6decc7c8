import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeFiles } from '@epiphany/test-kit';
import { describe, expect, test } from 'vitest';
import { hasChromium, patience, useBrowser } from '../src/page/browser.js';
import { button, card, details, region } from '../src/page/locators.js';
import { CART, editCart, graphs, sources } from '../src/page/shop.js';
import { startSite } from '../src/page/site.js';

describe.runIf(hasChromium())("the page, on a thread's state", () => {
  const open = useBrowser();

  test('with no map, thread or model, drafts a map, and searches as you type', async () => {
    const site = await startSite(sources);
    const page = await open(site.url);
    await button(page, 'Draft a map').click();
    await card(page, 'cart').first().waitFor();
    expect(existsSync(join(site.cwd, '.epiphany/map.json'))).toBe(true);
    expect(page.url()).toBe(`${site.url.origin}/map`);

    await page.keyboard.press('4');
    await page.getByText('No model is set up').waitFor();

    await page.keyboard.press('/');
    await page.getByRole('searchbox').pressSequentially('subtotal');
    const first = page.getByRole('list', { name: 'Results' }).getByRole('listitem').first();
    await first.locator('mark', { hasText: 'subtotal' }).first().waitFor();
    expect(await first.textContent()).toContain(CART);
    await page.waitForURL('**/search?q=subtotal');
    await first.getByTitle('Open in the map').first().click();
    await details(page).getByRole('heading', { name: 'cart' }).waitFor();
  });

  test("follows the workspace's map file, reanchors it, starts and switches threads, and keeps a chosen theme", async () => {
    const site = await startSite(sources);
    const MAP = '.epiphany/map.json';
    const { map } = await site.client.request('workspace/epiphany/init', {});
    const drafted = JSON.parse(readText(site.cwd, MAP));
    const page = await open(site.url);
    await card(page, map.graphs.architecture.nodes[0].title).first().waitFor();

    writeFiles(site.cwd, { [MAP]: '{ broken' });
    await page.getByText('map does not load').waitFor();
    writeFiles(site.cwd, { [MAP]: JSON.stringify({ ...drafted, graphs }) });
    await card(page, 'Adds up').click();
    await site.client.request('workspace/epiphany/reanchor', {});
    const anchored = readText(site.cwd, MAP);
    editCart(site, 'Math.round', 'Math.ceil');
    await button(page, 'Reanchor').click();
    await card(page, /Stale/).waitFor({ state: 'detached' });
    expect(readText(site.cwd, MAP)).not.toBe(anchored);

    await page.getByTitle('Switch thread').click();
    await button(page, 'New thread').click();
    await page.waitForURL('**/threads/*/chat');
    await page.getByTitle('Switch thread').click();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await page.waitForURL(`${site.url.origin}/chat`);

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await button(page, 'Theme: system').click();
    await button(page, 'Theme: light').click();
    await page.reload();
    await button(page, 'Theme: dark').waitFor();
    expect(await background()).not.toBe(light);
  });

  test('opens a node by keyboard, shows a file edit as it happens, and reanchors', async () => {
    const site = await startSite(sources);
    const threadId = await site.startThread({ graphs, graph_frontier: { active_node_ids: ['checkout'] } });
    await site.startThread();
    const page = await open(site.url, `/?thread=${threadId}`);
    await card(page, /Checkout.*Frontier/).waitFor();
    await card(page, 'Order').waitFor();
    await expect.poll(() => page.locator('.map-wire').count(), patience).toBe(2);

    await card(page, 'Cart').press('Enter');
    await page.waitForURL(`**/threads/${threadId}/map?node=cart`);
    await page.reload();
    await details(page).getByText('It rounds once, at the end.').waitFor();
    await details(page).locator('.hljs-keyword', { hasText: 'export' }).waitFor();

    editCart(site, 'Math.round', 'Math.ceil');
    await card(page, /Cart.*Stale/).waitFor();
    await details(page).getByRole('deletion').filter({ hasText: 'Math.round' }).waitFor();
    await details(page).getByRole('insertion').filter({ hasText: 'Math.ceil' }).waitFor();

    await button(page, 'Reanchor').click();
    await card(page, /Stale/).waitFor({ state: 'detached' });
    expect((await site.stateOf(threadId)).graphs.architecture.nodes[0].code_refs[0].freshness).toBe('fresh');
  });

  test('edits the plan and the rules, runs a check, and settles observations', async () => {
    const site = await startSite(sources);
    const observations = ['Prices are floats', 'Carts expire'].map((summary, index) => ({
      id: `o${index}`,
      summary,
      source_kind: 'search',
      status: 'pending',
    }));
    const threadId = await site.startThread({ observations });
    const page = await open(site.url, `/threads/${threadId}/plan`);

    await button(page, 'Set an objective').click();
    await page.keyboard.type('Charge the right amount\n');
    await page.getByRole('paragraph').getByText('Charge the right amount').waitFor();
    await button(page, 'Add a subgoal').click();
    await page.keyboard.type('Find the rounding\n');
    await button(page, 'Edit this subgoal').click();
    await page.getByLabel('Status').selectOption('done');
    await button(page, 'Save').click();
    await region(page, 'Subgoals').getByRole('img', { name: 'Done' }).waitFor();

    const rules = region(page, 'Rules');
    await button(rules, 'Add a rule').click();
    await rules.getByLabel('Rule', { exact: true }).fill('Totals are rounded');
    await rules.getByLabel('Check').fill(`grep Math.round ${CART}`);
    await button(rules, 'Save').click();
    await button(rules, 'Run').click();
    await rules.getByText('Verified').waitFor();
    await rules.getByText('Current').waitFor();
    await button(rules, 'Output').click();
    await rules.getByText('return Math.round(subtotal').waitFor();

    const row = (text) => region(page, 'Observations').getByRole('listitem').filter({ hasText: text });
    await button(row('Prices are floats'), 'Promote').click();
    await row('Prices are floats').getByText('On your word').waitFor();
    await button(row('Carts expire'), 'Discard').click();
    await row('Carts expire').getByText('Discarded').waitFor();

    editCart(site, 'Math.round', 'Math.ceil');
    await rules.getByText('Out of date').waitFor();
    await button(rules, 'Run').click();
    await rules.getByText('Violated').waitFor();
    expect(await site.stateOf(threadId)).toMatchObject({
      objective: 'Charge the right amount',
      subgoals: [{ title: 'Find the rounding', status: 'done' }],
      invariants: [{ description: 'Totals are rounded', status: 'violated', origin: 'user' }],
    });
  });

  test('shows a conflicting edit instead of overwriting it, and catches up after a dropped connection', async () => {
    const site = await startSite(sources);
    const threadId = await site.startThread({ objective: 'First' });
    const line = { up: true, socket: undefined };
    const page = await open(site.url, `/threads/${threadId}/plan`, (fresh) =>
      fresh.routeWebSocket(/./, (socket) => {
        line.socket = socket;
        return line.up ? socket.connectToServer() : socket.close();
      }),
    );
    await button(page, 'Edit').click();
    const field = page.getByRole('textbox', { name: 'Objective' });
    await field.fill('Mine');

    line.up = false;
    await line.socket.close();
    await page.getByText('Reconnecting').waitFor();
    await site.update(threadId, { objective: 'Theirs' });
    line.up = true;

    await page.getByText('Objective is now: Theirs').waitFor();
    await field.press('Enter');
    expect(await field.inputValue()).toBe('Mine');
    expect((await site.stateOf(threadId)).objective).toBe('Theirs');
    await button(page, 'Use mine').click();
    await page.getByRole('paragraph').getByText('Mine').waitFor();
    expect((await site.stateOf(threadId)).objective).toBe('Mine');
  });
});
