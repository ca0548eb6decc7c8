import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, readText, writeFiles } from '@epiphany/test-kit';
import { gate, patch, shell, textsIn } from '@epiphany/test-kit/model';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { expectErrors, hasChromium, patience, useBrowser } from '../src/page/browser.js';
import { spawnEpiphany } from '../src/page/launch.js';
import { Line } from '../src/page/line.js';
import { button, region, send } from '../src/page/locators.js';
import { CART, sources } from '../src/page/shop.js';
import { startSite, useSite } from '../src/page/site.js';

const input = (text) => [{ type: 'text', text }];

describe.runIf(hasChromium())('the page shows what is stored', () => {
  const open = useBrowser();
  const site = useSite(sources, { script: [] });

  test('the live transcript equals the reloaded one, over random steers, stops and reconnects', async () => {
    const line = new Line();
    const threadId = await site.startThread();
    const page = await open(site.url, `/threads/${threadId}/chat`, line.attach);
    const witness = await open(site.url, '/search');
    const log = page.getByRole('log');
    const turnOn = (tab) =>
      tab
        .getByRole('article')
        .last()
        .evaluate((turn) => turn.innerText.split(/\n+/));
    let count = 0;

    const deeds = fc.array(fc.constantFrom('steer', 'steer', 'reconnect', 'goOn', 'break'), {
      minLength: 2,
      maxLength: 5,
    });
    const property = fc.asyncProperty(deeds, fc.constantFrom('stop', 'finish', 'fail'), async (middle, end) => {
      let answer;
      /** Does what leads to a new answer, which then waits after its text. */
      const ask = async (go) => {
        const [previous, words] = [answer, `Answer ${++count}.`];
        answer = gate([words.slice(0, 3), words.slice(3)]);
        site.model.play({ ...answer.step, reasoning: 'Hm' });
        const result = await go(previous);
        await log.getByText(words, { exact: true }).waitFor();
        return result;
      };
      const { turn } = await ask(() => site.client.request('turn/start', { threadId, input: input('Go') }));
      const steer = () =>
        site.client.request('turn/steer', { threadId, expectedTurnId: turn.id, input: input(`Steer ${++count}.`) });
      for (const deed of middle) {
        if (deed === 'steer') await steer();
        else if (deed === 'reconnect') await line.cut();
        else if (deed === 'goOn') await ask((previous) => steer().then(previous.open));
        else await ask(() => site.model.drop());
      }
      if (end === 'stop') await site.client.request('turn/interrupt', { threadId, turnId: turn.id });
      else if (end === 'finish') answer.open();
      else {
        site.model.play({ status: 400 });
        site.model.drop();
      }
      await page.getByText('Live', { exact: true }).waitFor();
      await button(page, 'Send').waitFor();
      await witness.goto(page.url());
      expect(await turnOn(page)).toEqual(await turnOn(witness));
    });
    await fc.assert(property, { seed: 1, numRuns: 6, endOnFailure: true });
  });

  test('a stopped answer, a failed patch and a command that outlives its turn', async () => {
    const threadId = await site.startThread();
    const page = await open(site.url, `/threads/${threadId}/chat`);
    const log = page.getByRole('log');
    const later = (cmd) => shell(cmd, { yield_time_ms: 0 });
    site.model.play(
      patch(`*** Update File: ${CART}`, '@@', '-no such line', '+x'),
      later('until [ -e go ]; do sleep 0.05; done; exit 3'),
      later('sleep 600'),
    );
    await send(page, 'Work');
    await log.locator('details', { hasText: 'Failed' }).getByText('no such line').waitFor();
    await log.getByText('Done.').waitFor();

    await page.goto(`${site.url.origin}/map`);
    await page.goBack();
    const running = page.getByRole('list', { name: 'Running commands' }).getByRole('listitem');
    await button(running.filter({ hasText: 'sleep 600' }), 'Stop').click();
    await log.locator('summary', { hasText: 'sleep 600' }).getByText('Stopped').waitFor();
    await log.locator('summary', { hasText: 'until' }).getByText('Running').waitFor();
    writeFiles(site.cwd, { go: '' });
    await log.getByText('Failed, exit 3').waitFor();

    site.model.play({ text: ['Half ', 'said'], stall: true }, shell('sleep 601'));
    await send(page, 'Explain');
    await log.getByText('Half said').waitFor();
    await page.reload();
    await log.getByText('Half said').waitFor();
    await page.keyboard.press('Escape');
    await log.getByText('Stopped here').waitFor();
    await send(page, 'Wait');
    await log.getByText('sleep 601').waitFor();
    await button(page, 'Stop').click();
    await log.locator('summary', { hasText: 'sleep 601' }).getByText('Stopped').waitFor();
  });

  test("a new thread's warning, a rule's refusal, a review, and a retry that keeps its steer", async () => {
    const files = { ...sources, '.mcp.json': '{"mcpServers":{"till":{"command":"true"}}}' };
    const { step, open: release } = gate();
    const script = [{ ...step, ...patch(`*** Delete File: ${CART}`) }, { status: 400 }, 'Mended.', 'All is well.'];
    const own = await startSite(files, { script });
    await own.client.request('workspace/epiphany/pin', { description: 'Spare the cart', protect: [CART] });
    const page = await open(own.url, '/chat');
    const log = page.getByRole('log');
    await send(page, 'Tidy up');
    await page.getByText(/not trusted.*till/).waitFor();
    await send(page, 'Only the docs');
    await log.getByRole('article').getByText('Only the docs').waitFor();
    release();
    await log.locator('details', { hasText: 'Refused' }).getByText('Spare the cart').waitFor();
    await button(page, 'Retry').click();
    await log.getByText('Mended.').waitFor();
    expect(textsIn(own.model.requests.at(-1)).slice(-2).join()).toMatch(/Tidy up.*Only the docs/s);
    await button(page, 'Send').waitFor();
    await send(page, '/review base main');
    await log.getByText('All is well.').first().waitFor();
    await button(page, 'Send').waitFor();
    expect(await log.getByText('All is well.').count()).toBe(1);
    expect(own.model.requests.at(-1).raw).toContain('git diff --merge-base --end-of-options main');
  });

  test("the timeline has a turn's finish line, and keeps what a rewind left alone", async () => {
    const rule = { id: 'rule', description: 'It passes.', status: 'assumed', check: 'test ! -e made.txt' };
    const threadId = await site.startThread({ invariants: [rule] });
    writeFiles(site.cwd, {
      'quiet.sh': `touch ${makeFolder()}/far .git/waiting; until [ -e mine.txt ]; do sleep 0.05; done`,
    });
    site.model.play(patch('*** Add File: made.txt', '+x'), shell('sh quiet.sh'));
    const turn = site.runTurn(threadId, 'Make it');
    await expect.poll(() => existsSync(join(site.cwd, '.git/waiting')), patience).toBe(true);
    writeFiles(site.cwd, { 'mine.txt': 'Mine' });
    await turn;
    const page = await open(site.url, `/threads/${threadId}/timeline`);
    await page.getByRole('link', { name: /^Ended, not passing Make it/ }).waitFor();
    await page.getByText(/Broken rule: "It passes/).waitFor();
    await button(page, 'Open the whole file').click();
    await page.getByRole('complementary', { name: 'File' }).getByText('x', { exact: true }).waitFor();
    await page.keyboard.press('Escape');

    await button(page, 'Rewind to before this').click();
    await region(page, 'Files that are put back').getByText('made.txt').waitFor();
    await region(page, 'Warnings').getByText('outside the project').waitFor();
    const uncertain = page.getByLabel('Also put back');
    await uncertain.check();
    await region(page, 'Files that are put back').getByText('mine.txt').waitFor();
    await uncertain.uncheck();
    await region(page, 'Files that are left alone').getByText('mine.txt').waitFor();
    await button(page, 'Rewind').click();
    await page.getByText('1 file left alone').waitFor();
    await page.reload();
    await region(page, 'Files that were left alone').getByText('changed while sh quiet.sh ran').waitFor();
    await region(page, 'Warnings').getByText('outside the project').waitFor();
  });

  test('an approval in another thread shows in the switcher and the title, and one that is stopped was not declined', async () => {
    const { thread } = await site.client.request('thread/start', { approvalPolicy: 'untrusted' });
    const page = await open(site.url, '/plan');
    site.client.handle('item/commandExecution/requestApproval', () => new Promise(() => {}));
    site.model.play(shell('touch asked'));
    await site.client.request('turn/start', { threadId: thread.id, input: input('Ask first') });
    await page.getByRole('img', { name: 'Approval needed in another thread' }).click();
    expect(await page.title()).toMatch(/^Approval needed/);
    await page.getByRole('link', { name: /Ask first.*Approval needed/ }).click();
    await page.getByRole('alert', { name: 'Approval' }).waitFor();
    await page.keyboard.press('4');
    await button(page, 'Stop').click();
    await page.locator('summary', { hasText: 'touch asked' }).getByText('Stopped').waitFor();
  });

  test("a user's edit during a turn is saved, and reaches the model; a dropped subgoal is in nobody's focus", async () => {
    const threadId = await site.startThread({
      subgoals: [{ id: 's', title: 'Try', status: 'active' }],
      active_subgoal_id: 's',
    });
    const page = await open(site.url, `/threads/${threadId}/plan`);
    const { step, open: release } = gate();
    site.model.play({ ...step, ...shell('true') });
    const turn = site.runTurn(threadId, 'Go');
    await page.getByRole('img', { name: 'Running' }).waitFor();
    await button(page, 'Edit this subgoal').click();
    await page.getByLabel('Status').selectOption('dropped');
    await button(page, 'Save').click();
    await region(page, 'Subgoals').getByRole('img', { name: 'Dropped' }).waitFor();
    release();
    await turn;
    expect(site.model.requests.at(-1).raw).toContain('Active step: none');
    expect(await page.getByText('In focus').count()).toBe(0);
  });

  test('a terminal that is killed in mid-turn leaves its thread interrupted, and ready to take over', async () => {
    site.model.play(shell('sleep 602'));
    const before = site.model.requests.length;
    const terminal = spawnEpiphany(['exec', 'Asked in a terminal'], site);
    await expect.poll(() => site.model.requests.length, patience).toBe(before + 1);
    const [{ id }] = (await site.client.request('thread/list', { searchTerm: 'in a terminal' })).data;
    const page = await open(site.url, `/threads/${id}/chat`);
    const command = page.locator('summary', { hasText: 'sleep 602' });
    await command.getByText('Running').waitFor();
    await terminal.stop('SIGKILL');
    await page.getByRole('log').getByText('Interrupted').waitFor();
    await command.getByText('Stopped').waitFor();
    await send(page, 'Mine now');
    await page.getByRole('log').getByText('Done.').waitFor();
  });

  test("names a config's real fault, notices its mending, and shows a dead server's command as stopped", async () => {
    const own = await startSite(sources, { script: [shell('sleep 603')] });
    const config = readText(own.home, 'config.toml');
    writeFiles(own.home, { 'config.toml': `approval_policy = [\n` });
    const page = await open(own.url, '/chat');
    await page.getByText(/config\.toml:\d/).waitFor();
    writeFiles(own.home, { 'config.toml': config });
    await send(page, 'Wait');
    const command = page.locator('summary', { hasText: 'sleep 603' });
    await command.getByText('Running').waitFor();
    expectErrors(page);
    await own.stop('SIGKILL');
    await command.getByText('Stopped').waitFor();
  });
});
