import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeFiles } from '@epiphany/test-kit';
import { patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { startRig, text } from './rig.js';

const tagged = (rig, tag) => rig.sent().filter((part) => part.startsWith(`<${tag}>`));
const skill = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\nThe steps of ${name}.\n`;

function expectOnlyAppended(requests) {
  const inputs = requests.map(({ body }) => body.input);
  for (const [index, input] of inputs.slice(1).entries())
    expect(input.slice(0, inputs[index].length)).toEqual(inputs[index]);
}

describe('instructions', () => {
  test("come from the home's AGENTS.md down to the folder's, and from deeper ones once the turn works there", async () => {
    const files = {
      'AGENTS.md': 'Top',
      'app/AGENTS.md': 'Hidden',
      'app/AGENTS.override.md': 'App',
      'app/db/agents.md': 'Db',
      'other/AGENTS.md': 'Other',
    };
    const rig = await startRig({ files });
    writeFiles(rig.home, { 'AGENTS.md': 'Mine' });
    const threadId = await rig.thread(undefined, { cwd: 'app' });
    const heard = () => tagged(rig, 'agents_md').join('\n').match(/^\w+$/gm);
    await rig.turn(threadId, 'one');
    expect(heard()).toEqual(['Mine', 'Top', 'App']);
    await rig.turn(threadId, 'two', patch('*** Add File: db/deep/a.sql', '+x'), shell('ls', { workdir: 'db' }));
    expect(heard()).toEqual(['Mine', 'Top', 'App', 'Db']);
  });

  test('of a rule with paths, and of a deeper CLAUDE.md, come once the turn edits there', async () => {
    const rule = (paths, words) => `---\npaths: ["${paths}"]\n---\n${words}`;
    const files = {
      '.claude/rules/a.md': rule('**/*.sql', 'Sql'),
      '.claude/rules/b.md': rule('*.css', 'Css'),
      'db/CLAUDE.md': 'Db',
    };
    const rig = await startRig({ files });
    await rig.turn(await rig.thread(), 'go', patch('*** Add File: db/a.sql', '+x'));
    expect(tagged(rig, 'agents_md').join('\n').match(/^\w+$/gm)).toEqual(['Db', 'Sql']);
  });

  test('that change or go are appended, as a collaboration mode is', async () => {
    const rig = await startRig({ files: { 'AGENTS.md': 'First' } });
    const threadId = await rig.thread();
    const inMode = (collaborationInstructions) => rig.send(threadId, { input: text('go'), collaborationInstructions });
    await inMode('Only plan.');
    writeFiles(rig.cwd, { 'AGENTS.md': 'Second' });
    await rig.turn(threadId, 'the mode stays');
    writeFiles(rig.cwd, { 'AGENTS.md': null });
    await inMode('');
    await rig.turn(threadId, 'nothing is said twice');

    const containing = (...words) => words.map((word) => expect.stringContaining(word));
    expect(tagged(rig, 'agents_md')).toEqual(containing('First', 'Second', 'no longer apply'));
    expect(tagged(rig, 'collaboration_mode')).toEqual(containing('Only plan.', 'no longer apply'));
    expectOnlyAppended(rig.model.requests);
  });

  test('with a BOM and CRLF read as clean ones do', async () => {
    const files = { 'AGENTS.md': 'Règle 1\n规则 2\n', '.agents/skills/a/SKILL.md': skill('release', 'Cut a release.') };
    const rig = await startRig({ files });
    await rig.turn(await rig.thread(), 'go');
    const clean = rig.sent();
    for (const [path, content] of Object.entries(files))
      writeFiles(rig.cwd, { [path]: `\ufeff${content.replaceAll('\n', '\r\n')}` });
    await rig.turn(await rig.thread(), 'go');
    expect(rig.sent()).toEqual(clean);
  });

  test.each([
    ['is UTF-16', (cwd) => writeFiles(cwd, { 'AGENTS.md': Buffer.from('\ufeffRules', 'utf16le') }), 'utf-8'],
    ['links to itself', (cwd) => symlinkSync('AGENTS.md', join(cwd, 'AGENTS.md')), 'ELOOP'],
  ])('cost a warning, and not the turn, if AGENTS.md %s', async (_, spoil, cause) => {
    const rig = await startRig();
    spoil(rig.cwd);
    expect((await rig.turn(await rig.thread(), 'go')).status).toBe('completed');
    expect(tagged(rig, 'agents_md')).toEqual([]);
    expect(rig.warnings()).toEqual([expect.stringMatching(new RegExp(`AGENTS.md.*${cause}`))]);
  });
});

describe('providers', () => {
  test('can change midway, with the history carried over and only appended to', async () => {
    const rig = await startRig();
    const provider = (wire) => `[model_providers.${wire}]\nbase_url = "${rig.model.baseUrl}"\nwire_api = "${wire}"\n`;
    rig.configure(provider('chat') + provider('messages'));
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', { reasoning: 'Hm', ...shell('echo first-output') });
    for (const modelProvider of ['chat', 'messages', 'scripted']) {
      const steps = [shell(`echo on-${modelProvider}`)];
      expect((await rig.send(threadId, { input: text('next'), modelProvider }, steps)).status).toBe('completed');
      expect(rig.model.requests.at(-1).raw).toContain('first-output');
    }
    const { requests } = rig.model;
    expect([...new Set(requests.map(({ path }) => path))]).toEqual([
      '/v1/responses',
      '/v1/chat/completions',
      '/v1/messages',
    ]);
    expectOnlyAppended(requests.filter(({ path }) => path === '/v1/responses'));
  });

  test('that take one leading system message, plain schemas and only functions get just those', async () => {
    const rig = await startRig({ wire: 'chat' });
    const threadId = await rig.thread({ objective: 'First aim' });
    await rig.turn(threadId, 'one', patch('*** Add File: a.txt', '+new'));
    await rig.update(threadId, { objective: 'Second aim' });
    await rig.turn(threadId, 'two');
    expect(readText(rig.cwd, 'a.txt')).toBe('new\n');

    const { messages, tools } = rig.model.requests.at(-1).body;
    expect(messages.map(({ role }) => role).join(' ')).toMatch(/^system( (user|assistant|tool))+$/);
    expect(messages.at(-2)).toEqual({ role: 'user', content: expect.stringContaining('Second aim') });
    expect(tools.map((tool) => tool.function.name)).toContain('edit_file');
    for (const tool of tools) expect(tool.function.parameters).toMatchObject({ type: 'object', properties: {} });
    expect(JSON.stringify(tools)).not.toMatch(/"(pattern|\$ref|maxLength)":/);
  });

  test('that refuse stored reasoning after a change of key get one retry without it', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one', { reasoning: 'Hm', text: 'a' });
    await rig.restart(threadId);
    const refused = { status: 400, body: { error: { code: 'invalid_encrypted_content', message: 'Not verified.' } } };
    expect((await rig.turn(threadId, 'two', refused)).status).toBe('completed');
    const sealed = rig.model.requests.map(({ body }) => body.input.some((item) => item.encrypted_content));
    expect(sealed).toEqual([false, true, false]);
  });
});
