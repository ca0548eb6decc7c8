import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, readText, refusal, text, writeFiles } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test, vi } from 'vitest';
import { startRig } from './rig.js';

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

  test('that change or go are appended, as a collaboration mode is', async () => {
    const rig = await startRig({ files: { 'AGENTS.md': 'First' } });
    const threadId = await rig.thread();
    const inMode = (developer_instructions) =>
      rig.run(
        'turn/start',
        { threadId, input: text('go'), collaborationMode: { mode: 'plan', settings: { developer_instructions } } },
        [],
      );
    await inMode('Only plan.');
    writeFiles(rig.cwd, { 'AGENTS.md': 'Second' });
    await rig.turn(threadId, 'the mode stays');
    writeFiles(rig.cwd, { 'AGENTS.md': null });
    await inMode(null);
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

  test('list skills by name and description, and hold the text of one only when it is named', async () => {
    const files = {
      '.agents/skills/release/SKILL.md': skill('release', 'Ours'),
      '.agents/skills/broken/SKILL.md': 'No front matter',
    };
    const rig = await startRig({ files });
    writeFiles(rig.home, {
      'skills/release/SKILL.md': skill('release', 'Hidden'),
      'skills/tidy/SKILL.md': skill('tidy', 'Mine'),
    });
    const [{ skills, errors }] = (await rig.request('skills/list', {})).data;
    expect(skills).toMatchObject([
      { name: 'release', description: 'Ours', scope: 'repo' },
      { name: 'tidy', scope: 'user' },
    ]);
    expect(errors).toEqual([
      { path: expect.stringContaining('broken'), message: expect.stringContaining('description') },
    ]);

    await rig.run(
      'turn/start',
      { threadId: await rig.thread(), input: [{ type: 'skill', name: 'tidy', path: skills[1].path }] },
      [],
    );
    expect(tagged(rig, 'skills_instructions')).toEqual([expect.stringMatching(/release: Ours.*tidy: Mine/s)]);
    expect(
      rig
        .sent()
        .join()
        .match(/The steps of \w+/g),
    ).toEqual(['The steps of tidy']);
    expect(rig.warnings()).toEqual([expect.stringContaining('broken')]);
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
      expect((await rig.run('turn/start', { threadId, input: text('next'), modelProvider }, steps)).status).toBe(
        'completed',
      );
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

  test('get their keys, and commands do not', async () => {
    const rig = await startRig();
    rig.configure(
      `[model_providers.keyed]\nbase_url = "${rig.model.baseUrl}"\nenv_key = "SESAME"\nenv_http_headers = { x-team = "TEAM" }`,
    );
    const threadId = await rig.thread(undefined, { modelProvider: 'keyed' });
    await expect(rig.turn(threadId, 'go')).rejects.toMatchObject(refusal('modelNotConfigured', 'SESAME'));
    const review = rig.request('review/start', {
      threadId,
      target: { type: 'uncommittedChanges' },
      delivery: 'detached',
    });
    await expect(review).rejects.toMatchObject(refusal('modelNotConfigured'));
    expect((await rig.request('thread/loaded/list', {})).data).toEqual([threadId]);

    for (const name of ['SESAME', 'TEAM', 'OPENAI_API_KEY']) vi.stubEnv(name, `secret-${name}`);
    vi.stubEnv('HARMLESS', 'visible');
    await rig.turn(threadId, 'go', call('exec_command', { cmd: 'echo "$SESAME$TEAM$OPENAI_API_KEY$HARMLESS"' }));
    expect(rig.model.requests[0].headers).toMatchObject({
      authorization: 'Bearer secret-SESAME',
      'x-team': 'secret-TEAM',
    });
    expect(rig.outputs()).toEqual(['Exit code: 0\nOutput:\nvisible']);
  });
});

describe('settings', () => {
  test('that a client chose outlast a restart, while its config overrides are never stored', async () => {
    const rig = await startRig();
    const config = { 'model_providers.scripted.http_headers': { 'x-secret': 'hunter2' } };
    const threadId = await rig.thread(undefined, { model: 'chosen', approvalPolicy: 'never', config });
    await rig.turn(threadId, 'go');
    expect(rig.model.requests[0].headers['x-secret']).toBe('hunter2');
    expect(readText('/', (await rig.read(threadId)).path)).not.toContain('hunter2');
    await rig.restart();
    expect(await rig.request('thread/resume', { threadId })).toMatchObject({
      model: 'chosen',
      approvalPolicy: 'never',
    });
  });

  test('in a config that breaks refuse turns but not reading, and count as soon as it is mended', async () => {
    const rig = await startRig();
    const threadId = await rig.thread();
    await rig.turn(threadId, 'one');
    rig.configure('model_context_window = "big"');
    await expect(rig.turn(threadId, 'two')).rejects.toMatchObject(
      refusal('invalidConfig', 'config.toml:4: model_context_window'),
    );
    expect((await rig.read(threadId)).turns).toHaveLength(1);
    expect((await rig.request('thread/list', {})).data).toHaveLength(1);
    rig.configure('');
    expect((await rig.turn(threadId, 'two')).status).toBe('completed');
  });

  test('follow a workspace that has moved, once given its new place', async () => {
    const rig = await startRig({ files: { 'a.txt': 'here' } });
    const threadId = await rig.thread({ objective: 'Aim' });
    await rig.turn(threadId, 'one');
    const moved = join(makeFolder(), 'moved');
    renameSync(rig.cwd, moved);
    await rig.restart(threadId);
    await expect(rig.turn(threadId, 'two')).rejects.toMatchObject(refusal('invalidParams', 'has moved'));
    await rig.request('thread/resume', { threadId, cwd: moved });
    await rig.turn(threadId, 'two', shell('cat a.txt'));
    expect(rig.outputs()[0]).toContain('here');
    expect(tagged(rig, 'environment_context').at(-1)).toContain(moved);
    expect((await rig.request('thread/list', { cwd: moved })).data).toHaveLength(1);
  });
});
