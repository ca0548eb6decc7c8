import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, readText, refusal, writeFiles } from '@epiphany/test-kit';
import { call, shell } from '@epiphany/test-kit/model';
import { describe, expect, test, vi } from 'vitest';
import { startRig } from './rig.js';

const tagged = (rig, tag) => rig.sent().filter((part) => part.startsWith(`<${tag}>`));
const skill = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\nThe steps of ${name}.\n`;

describe('instructions', () => {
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

test('a server at an address of its own is offered under an id that no provider has', async () => {
  const rig = await startRig({ config: '[model_providers.custom]\nbase_url = "https://mine.example/v1"' });
  const { data } = await rig.request('model/epiphany/providers', { baseUrl: rig.model.baseUrl });
  expect(data).toMatchObject([{ id: 'custom-2', models: ['scripted'] }]);
});
