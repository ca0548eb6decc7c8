import { readText, writeFiles } from '@epiphany/test-kit';
import { call } from '@epiphany/test-kit/model';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasChromium, patience, useBrowser } from '../src/page/browser.js';
import { startUi } from '../src/page/launch.js';
import { Line } from '../src/page/line.js';
import { button, region, send } from '../src/page/locators.js';
import { sources } from '../src/page/shop.js';
import { useSite } from '../src/page/site.js';

const holds = (field, text) => expect.poll(() => field.inputValue(), patience).toBe(text);

describe.runIf(hasChromium())('the page loses nothing that is typed', () => {
  const open = useBrowser();
  const site = useSite(sources, { script: [] });
  const listed = async () => (await site.client.request('thread/list', {})).data;

  test('a first message that is refused comes back, and leaves no thread', async () => {
    const page = await open(site.url, '/chat');
    const config = readText(site.home, 'config.toml');
    await page.getByLabel('Message').waitFor();
    writeFiles(site.home, { 'config.toml': config.replace('= 1000000', '= 10') });
    const long = 'word '.repeat(20);
    await send(page, long);
    await page.getByText('Put it in a file').waitFor();
    writeFiles(site.home, { 'config.toml': config });
    await holds(page.getByLabel('Message'), long);
    await expect.poll(async () => (await site.client.request('thread/loaded/list', {})).data, patience).toEqual([]);
    expect(await listed()).toEqual([]);
    await page.getByLabel('Message').fill('');
  });

  test('a message, two open forms and the theme outlast a reload, another view and a server on another port', async () => {
    const threadId = await site.startThread();
    await site.client.request('thread/unsubscribe', { threadId });
    const page = await open(site.url, `/threads/${threadId}/plan`);
    for (const title of ['First', 'Second']) {
      await button(page, 'Add a subgoal').click();
      await page.keyboard.type(title);
    }
    await button(page, 'Theme: system').click();
    await page.getByRole('link', { name: 'Chat' }).click();
    await page.getByLabel('Message').fill('Half a thought');
    await page.reload();
    await holds(page.getByLabel('Message'), 'Half a thought');

    const other = await startUi(site);
    onTestFinished(() => other.stop());
    const again = await open(other.url, `/threads/${threadId}/chat`);
    await holds(again.getByLabel('Message'), 'Half a thought');
    await button(again, 'Theme: light').waitFor();
    await again.getByRole('link', { name: 'Plan and rules' }).click();
    const titles = () =>
      again
        .getByLabel('Title')
        .evaluateAll((fields) => fields.map(({ value }) => value).sort((a, b) => a.localeCompare(b)));
    await expect.poll(titles, patience).toEqual(['First', 'Second']);
  });

  test('a message whose connection drops is sent once, or comes back; a failed turn is retried; commands answer', async () => {
    const line = new Line();
    const threadId = await site.startThread();
    const page = await open(site.url, `/threads/${threadId}/chat`, line.attach);
    const [log, box] = [page.getByRole('log'), page.getByLabel('Message')];
    line.losing = { method: 'turn/start', part: 'request' };
    await send(page, 'Lost');
    await page.getByText('It is back in the box').waitFor();
    await holds(box, 'Lost');

    site.model.play('Line\n\n'.repeat(80));
    line.losing = { method: 'turn/start', part: 'answer' };
    await send(page, 'Arrived');
    await log.getByText('Line').last().waitFor();
    await page.locator('.sending').waitFor({ state: 'detached' });
    expect([await box.inputValue(), await log.getByText('Arrived').count()]).toEqual(['', 1]);

    await log.evaluate(
      (list) => new Promise((done) => (list.addEventListener('scrollend', done), list.scrollTo(0, 0))),
    );
    site.model.play({ status: 400, body: { error: { message: 'Not today' } } });
    await send(page, 'Fragile');
    await button(page, 'Retry').waitFor();
    expect((await button(page, 'Retry').boundingBox()).y).toBeLessThan(768);
    await button(page, 'Retry').dblclick();
    await log.getByText('Done.').waitFor();
    expect(await log.getByText('Fragile').count()).toBe(2);

    await send(page, '/nothing here');
    await page.getByText('no command /nothing').waitFor();
    await holds(box, '/nothing here');
    await send(page, '/rename Renamed');
    await page.getByTitle('Switch thread').getByText('Renamed').waitFor();
    await page.getByRole('link', { name: 'Timeline' }).click();
    await page.getByRole('link', { name: /Failed Fragile/ }).click();
    await page.getByText('Not today').waitFor();
  });

  test('a running check outlasts a reload and can be stopped; removals and verdicts can be taken back', async () => {
    const subgoals = Array.from({ length: 50 }, (_, index) => ({
      id: `s${index}`,
      title: `Step ${index}.`,
      status: 'pending',
    }));
    const observations = [{ id: 'o', summary: 'Seen', source_kind: 'search', status: 'pending' }];
    const threadId = await site.startThread({ subgoals, observations });
    const page = await open(site.url, `/threads/${threadId}/plan`);
    const [field, check] = [page.getByLabel('Command to check'), page.getByRole('group', { name: 'Check: sleep 600' })];
    await field.fill('sleep 600');
    await field.press('Enter');
    await check.getByText('Running').waitFor();
    await field.fill('the next');
    await page.reload();
    await button(check, 'Stop').click();
    await check.waitFor({ state: 'detached' });
    await holds(field, 'the next');
    expect(await page.evaluate(() => document.activeElement.tagName)).not.toBe('BODY');

    await button(page, 'Discard').dblclick();
    await page.getByRole('img', { name: 'Discarded' }).waitFor();
    await button(region(page, 'Observations'), 'Take back').click();
    await button(page, 'Promote').waitFor();

    await button(page, 'Edit this subgoal').nth(1).click();
    await button(page, 'Remove').click();
    await page.getByText('Removed: Step 1.').waitFor();
    await page.reload();
    await button(region(page, 'Subgoals'), 'Take back').click();
    await page.getByText('Removed: Step 1.').waitFor({ state: 'detached' });
    expect((await site.stateOf(threadId)).subgoals).toMatchObject(subgoals);

    await button(page, 'Add a subgoal').click();
    await page.keyboard.type(' \n');
    await page.getByText('Give the subgoal a title.').waitFor();
    await page.keyboard.type('The last\n');
    await page.getByRole('paragraph').getByText('The last').waitFor();
  });

  test('a plan is proposed in plan mode, and accepted', async () => {
    const page = await open(site.url, '/chat');
    site.model.play(call('update_plan', { plan: [{ step: 'Round down', status: 'pending' }] }), 'That is the plan.');
    await button(page, 'Plan mode').click();
    await send(page, 'Plan it');
    await region(page, 'Proposed plan').getByText('Round down').waitFor();
    await button(page, 'Accept the plan').click();
    await page.getByRole('log').getByText('Done.').waitFor();
    expect(await button(page, 'Plan mode').getAttribute('aria-pressed')).toBe('false');
    await page.getByRole('link', { name: 'Plan and rules' }).click();
    await region(page, 'Subgoals').getByText('Round down').waitFor();
  });

  test('a thread is found with Enter, renamed, archived and deleted', async () => {
    const threadId = await site.startThread();
    await site.runTurn(threadId, 'A needle');
    const page = await open(site.url, '/chat');
    await page.getByTitle('Switch thread').click();
    await page.keyboard.type('needle\n');
    await page.waitForURL(`**/threads/${threadId}/chat`);

    await page.getByTitle('Switch thread').click();
    const row = (title) => page.getByRole('dialog').getByRole('listitem').filter({ hasText: title });
    await button(row('A needle'), 'Rename').click();
    await page.keyboard.type('Found\n');
    await button(row('Found'), 'Archive').click();
    await page.waitForURL(`${site.url.origin}/chat`);
    await page.getByTitle('Switch thread').click();
    await button(page, 'Archived').click();
    await button(row('Found'), 'Unarchive').waitFor();
    await button(row('Found'), 'Delete').click();
    await button(page, 'Delete for good').click();
    await row('Found').waitFor({ state: 'detached' });
    await expect(site.stateOf(threadId)).rejects.toThrow();
  });

  test('a proposed rule is pinned with one click, notes are kept, and earlier threads are recalled', async () => {
    const rule = 'never round up';
    const threadId = await site.startThread();
    site.model.play(call('epiphany_remember', { text: rule, rule: true }), 'The till is called Hilda.');
    await site.runTurn(threadId, `From now on, ${rule}`);
    const page = await open(site.url, `/threads/${threadId}/chat`);
    await button(page, 'Pin for the project').click();
    await button(page, 'Pin for the project').waitFor({ state: 'detached' });
    await send(page, '/recall what is the till called');
    await page.getByRole('list', { name: 'Recalled' }).getByText('Hilda').waitFor();
    await region(page, 'Rules').getByText('Project', { exact: true }).waitFor();
    await button(page, 'Unpin').click();
    await button(page, 'Unpin it').click();
    await region(page, 'Rules').getByText(rule).waitFor({ state: 'detached' });

    await button(page, 'Add a note').click();
    await page.keyboard.type('Rounds once');
    await page.getByLabel('Symbol').fill('cartTotl');
    await page.keyboard.press('Enter');
    await page.getByRole('alert').getByText('cartTotl').waitFor();
    await page.getByLabel('Symbol').fill('cartTotal');
    await button(page, 'Save').click();
    await button(page, 'Edit this note').click();
    await page.getByLabel('Note', { exact: true }).fill('Rounds at the end');
    await button(page, 'Save').click();
    await region(page, 'Notes').getByRole('paragraph').getByText('Rounds at the end').waitFor();
    await button(page, 'Delete').click();
    await button(page, 'Delete it').click();
    await button(page, 'Edit this note').waitFor({ state: 'detached' });
  });
});
