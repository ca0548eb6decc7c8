import { writeFiles } from '@epiphany/test-kit';
import { shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { hasChromium, useBrowser } from '../src/page/browser.js';
import { button, region } from '../src/page/locators.js';
import { startSite } from '../src/page/site.js';

const check = 'cat a.txt; grep -q good a.txt';
const invariants = [{ id: 'good', description: 'Keep it good', status: 'assumed', check }];

describe.runIf(hasChromium())('the page, on checks', () => {
  const open = useBrowser();

  test('shows no shield, promotion or finish as good without a current pass', async () => {
    const site = await startSite({ 'a.txt': 'good\n' }, { script: [shell('echo spoilt > a.txt')] });
    const threadId = await site.startThread({ invariants });
    const page = await open(site.url, `/threads/${threadId}/plan`);
    const [rules, observations] = [region(page, 'Rules'), region(page, 'Observations')];
    const shield = (name) => rules.getByRole('img', { name, exact: true }).waitFor();
    await button(rules, 'Run').click();
    await shield('Verified');
    writeFiles(site.cwd, { 'b.txt': '' });
    await shield('Needs checking');

    await site.runTurn(threadId, 'Work');
    const evidence_ids = [(await site.stateOf(threadId)).recent_evidence[0].id];
    const observation = { id: 'fine', summary: 'It is fine', source_kind: 'test', status: 'pending', evidence_ids };
    await site.update(threadId, { observations: [observation] });
    await button(observations, 'Promote').click();
    await observations.getByText(/Not promoted.*failed/).waitFor();
    await observations.getByText('spoilt').waitFor();
    await button(observations, 'Promote on my word').click();
    await observations.getByText('On your word').waitFor();

    await button(rules, 'Edit this rule').click();
    await rules.getByLabel('Protect').fill('db, my notes.txt');
    await rules.getByLabel('Status').selectOption('verified');
    await button(rules, 'Save').click();
    await button(rules, 'Save on my word').click();
    await shield('On your word');
    expect((await site.stateOf(threadId)).invariants[0].protect).toEqual(['db', 'my notes.txt']);

    await page.keyboard.press('4');
    await page.getByText(/Epiphany: Changed a\.txt\. Failed:.*Broken rule: "Keep it good"/).waitFor();
  });
});
