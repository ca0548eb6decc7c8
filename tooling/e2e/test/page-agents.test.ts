import { readText } from '@epiphany/test-kit';
import { call, patch, textsIn } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { hasChromium, useBrowser } from '../src/page/browser.js';
import { button, region, send } from '../src/page/locators.js';
import { startSite } from '../src/page/site.js';

describe.runIf(hasChromium())("the page's board", () => {
  const open = useBrowser();

  test('shows parked work with its check, its diff and what it blocks, and lands it', async () => {
    const spawn = (name, more) =>
      call('spawn_agent', { task_name: name, message: `Write the ${name}.`, ...more }).calls;
    const workers = [patch('*** Add File: poem.txt', '+Roses are red')];
    const either = (request) => (textsIn(request).join().includes('you the task "poem"') && workers.shift()) || 'Done.';
    const script = [
      {
        calls: [
          ...spawn('lost', { agent_type: 'nobody' }),
          ...spawn('poem'),
          ...spawn('review', { depends_on: ['poem'] }),
        ],
      },
      either,
      either,
    ];
    const site = await startSite({ 'README.md': 'Poems\n' }, { script });
    const rule = { id: 'rule', description: 'It rhymes.', status: 'assumed', check: 'grep -q blue poem.txt' };
    const threadId = await site.startThread({ invariants: [rule] });
    const page = await open(site.url, `/threads/${threadId}/agents`);
    await page.getByText('No specialists here').waitFor();
    await site.runTurn(threadId, 'Write a poem');

    await page.keyboard.press('4');
    await page
      .locator('details', { hasText: /Start lost.*Failed/ })
      .getByText('nobody')
      .waitFor();
    await page.locator('summary', { hasText: 'Start poem' }).waitFor();
    await send(page, '/agents');

    await region(page, 'Waiting').getByText('After poem').waitFor();
    await region(page, 'Needs you')
      .getByText(/1 file · 0 of 1 check passed · [\d,]+ tokens/)
      .click();
    await region(page, 'Changes').getByText('Roses are red').waitFor();
    await region(page, 'Checks on the merged result').getByText('Failed, exit 1').waitFor();

    await page.getByRole('link', { name: 'Transcript' }).click();
    await page.getByRole('log').getByText('poem.txt', { exact: true }).first().waitFor();
    expect(await page.getByLabel('Message').count()).toBe(0);
    await page.getByRole('link', { name: 'Open the board' }).click();

    await site.update(threadId, { invariants: [{ ...rule, check: 'grep -q red poem.txt' }] });
    await button(page, 'Land').click();
    await region(page, 'Finished').getByText('review', { exact: true }).waitFor();
    expect(readText(site.cwd, 'poem.txt')).toBe('Roses are red\n');
  });
});
