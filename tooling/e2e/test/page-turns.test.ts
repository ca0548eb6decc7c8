import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { expectErrors, hasChromium, patience, useBrowser } from '../src/page/browser.js';
import { spawnEpiphany } from '../src/page/launch.js';
import { button, card, details, region, send } from '../src/page/locators.js';
import { CART, roundDown, sources } from '../src/page/shop.js';
import { startSite } from '../src/page/site.js';

describe.runIf(hasChromium())("the page, on a thread's turns", () => {
  const open = useBrowser();

  test('streams a turn, asks for approval, steers, interrupts, and shows the exact block', async () => {
    let release;
    const script = [
      shell('touch approved.txt'),
      shell('touch declined.txt'),
      { calls: [roundDown] },
      'I made **one** file.',
      { text: ['Half an ', 'answer'], stall: new Promise((resolve) => (release = resolve)) },
      { text: 'Changing course', stall: true },
    ];
    const site = await startSite(sources, { script, approvalPolicy: 'untrusted' });
    const page = await open(site.url, '/chat');
    const log = page.getByRole('log');
    const approval = page.getByRole('alert', { name: 'Approval' });

    await send(page, 'Make two files');
    await approval.getByText('touch approved.txt', { exact: true }).waitFor();
    expect(existsSync(join(site.cwd, 'approved.txt'))).toBe(false);
    await approval.getByRole('heading', { name: 'Run this command outside the sandbox?' }).waitFor();
    await button(approval, 'Approve').click();
    await approval.getByText('touch declined.txt', { exact: true }).waitFor();
    // The second click of a slow double click.
    await approval.locator('.primary:enabled').dispatchEvent('click', { detail: 2 });
    await page.reload();
    await button(approval, 'Decline').click();
    await approval.getByRole('insertion').filter({ hasText: 'Math.floor' }).waitFor();
    await page.getByRole('link', { name: 'Timeline' }).click();
    await button(approval, 'Approve').click();
    await page.goBack();
    await log.locator('strong', { hasText: 'one' }).waitFor();
    expect(['approved.txt', 'declined.txt'].map((name) => existsSync(join(site.cwd, name)))).toEqual([true, false]);

    await button(page, 'Send').waitFor();
    await send(page, 'Explain');
    await log.getByText('Half an answer').waitFor();
    await send(page, 'In short, please');
    await log.getByText('In short, please').waitFor();
    release();
    await log.getByText('Changing course').waitFor();
    expect(site.model.requests.at(-1).raw).toContain('In short, please');
    await button(page, 'Stop').click();
    await log.getByText('Interrupted').waitFor();

    await button(page, 'State block').click();
    const threadId = new URL(page.url()).pathname.split('/')[2];
    const { prompt } = await site.client.request('thread/epiphany/prompt', { threadId });
    expect(prompt).toContain('Make two files');
    expect(await page.getByRole('complementary').locator('pre').textContent()).toBe(prompt);
  });

  test('steps through the timeline, rewinds, takes the rewind back, and forks', async () => {
    const update = { name: 'epiphany_update', args: { patch: { objective: 'Never overcharge' } } };
    const check = { name: 'epiphany_check', args: { command: 'echo all is well' } };
    const site = await startSite(sources, { script: ['Hello.', { calls: [roundDown, update, check] }] });
    const threadId = await site.startThread({ objective: 'Add up' });
    await site.runTurn(threadId, 'Say hello');
    const page = await open(site.url, `/threads/${threadId}/timeline`);
    const steps = page.getByRole('navigation', { name: 'Steps' });
    await steps.getByText('Say hello').waitFor();

    await site.runTurn(threadId, 'Round down');
    await region(page, 'Files').getByRole('insertion').filter({ hasText: 'Math.floor' }).waitFor();
    await region(page, 'State changes').getByText('Add up → Never overcharge').waitFor();
    await region(page, 'Checks').getByText('Passed').click();
    await region(page, 'Checks').getByText('all is well', { exact: true }).waitFor();

    await button(page, 'Rewind to before this').click();
    await page.getByRole('dialog').getByText(CART).waitFor();
    expect(readText(site.cwd, CART)).toContain('Math.floor');
    await button(page, 'Rewind').click();
    await page.getByRole('heading', { name: 'Rewound to before “Round down”' }).waitFor();
    expect(readText(site.cwd, CART)).toBe(sources[CART]);
    expect((await site.stateOf(threadId)).objective).toBe('Add up');

    await page.reload();
    await region(page, 'Files that undoing it restores').getByText(CART).waitFor();
    await button(page, 'Undo the rewind').dblclick();
    await steps.getByRole('link', { name: /^Completed Round down/ }).press('ArrowDown');
    expect(readText(site.cwd, CART)).toContain('Math.floor');
    await page.getByRole('heading', { name: 'Say hello' }).waitFor();
    await button(page, 'Fork from here').click();
    await page.getByRole('log').getByText('Hello.', { exact: true }).waitFor();
    await page.getByText('shares its files with the original').waitFor();
    expect(page.url()).not.toContain(threadId);
    expect(await page.getByRole('log').textContent()).not.toContain('Round down');
  });

  test('follows a thread that another process runs: it can be edited, but not chatted in or rewound', async () => {
    let finish;
    const stall = new Promise((resolve) => (finish = resolve));
    const site = await startSite(sources, { script: [{ text: 'Said in a terminal.', stall }] });
    const terminal = spawnEpiphany(['exec', 'Asked in a terminal'], site);
    await expect.poll(() => site.model.requests.length, patience).toBe(1);

    const page = await open(site.url);
    await page.getByText('Following').waitFor();
    await page.keyboard.press('2');
    await button(page, 'Set an objective').click();
    await page.keyboard.type('Set from the page\n');
    await page.getByRole('paragraph').getByText('Set from the page').waitFor();
    await page.keyboard.press('3');
    await page.getByRole('navigation', { name: 'Steps' }).getByText('Asked in a terminal').click();
    expect(await button(page, 'Rewind to before this').isDisabled()).toBe(true);
    await page.keyboard.press('4');
    await page.getByText('Another process').waitFor();
    expect(await page.getByLabel('Message').count()).toBe(0);

    finish();
    await page.getByRole('log').getByText('Said in a terminal.').waitFor();
    expect((await terminal.ended).code).toBe(0);
    await page.getByLabel('Message').waitFor();
  });

  test('draws only a neighbourhood of a 2,000-node map, and pages a long thread', async () => {
    const site = await startSite(sources, { script: [] });
    const threadId = await site.startThread();
    for (let turn = 1; turn <= 60; turn++) await site.runTurn(threadId, `Request ${turn}.`);
    const nodes = Array.from({ length: 2000 }, (_, index) => ({ id: `n${index}`, title: `Part ${index}.` }));
    const edges = nodes
      .slice(1)
      .map(({ id }, index) => ({ source_id: `n${index >> 2}`, target_id: id, kind: 'calls' }));
    await site.update(threadId, { graphs: { architecture: { nodes, edges } } });

    const page = await open(site.url);
    await page.getByText('24 of 2,000 nodes').waitFor();
    await page.getByLabel('Find a node').fill('Part 1999.');
    await details(page).getByRole('link', { name: 'Part 1999.' }).click();
    await card(page, 'Part 499.').waitFor();
    expect(await card(page, 'Part').count()).toBe(24);

    await page.keyboard.press('3');
    const steps = page.getByRole('navigation', { name: 'Steps' });
    await steps.getByText('Request 60.').waitFor();
    expect(await steps.getByRole('link').count()).toBe(50);
    await button(page, 'Show older steps').click();
    await steps.getByText('Request 1.').waitFor();

    await page.keyboard.press('4');
    await page.getByRole('log').getByText('Request 60.').waitFor();
    expect(await page.getByRole('article').count()).toBe(20);
    await button(page, 'Show earlier turns').click();
    await page.getByRole('log').getByText('Request 21.').waitFor();
  });

  test('keeps markup in a state, a file or an answer as text, and runs no inline script', async () => {
    const markup = '<img src=x onerror="document.title=1"><b id=forged>bold</b>';
    const answer = `${markup}\n\n![chart](https://example.invalid/chart.png) [click](javascript:void(0))`;
    const site = await startSite({ 'page.html': `${markup}\n` }, { script: [answer] });
    const node = { id: 'n', title: markup, code_refs: [{ path: 'page.html', start_line: 1, end_line: 1 }] };
    const threadId = await site.startThread({ objective: markup, graphs: { architecture: { nodes: [node] } } });
    await site.runTurn(threadId, markup);

    const page = await open(site.url);
    const places = {
      'map?node=n': '.code-block',
      plan: '.objective',
      timeline: '.title',
      chat: '.markdown',
      'search?q=forged': '.code-block',
    };
    for (const [path, place] of Object.entries(places)) {
      await page.goto(`${site.url.origin}/threads/${threadId}/${path}`);
      await page.locator(place, { hasText: markup }).waitFor();
      expect(await page.locator('#forged, main img, [href^="javascript:"]').count()).toBe(0);
    }

    expectErrors(page);
    const blocked = await page.evaluate(() => {
      const violation = new Promise((resolve) =>
        addEventListener('securitypolicyviolation', (event) => resolve(event.blockedURI)),
      );
      document.body.append(Object.assign(document.createElement('script'), { textContent: 'document.title = "ran"' }));
      return violation;
    });
    expect([blocked, await page.title()]).toEqual(['inline', expect.stringContaining('Epiphany')]);
  });
});
