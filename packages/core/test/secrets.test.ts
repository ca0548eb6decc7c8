import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { sandboxStatus } from '@epiphany/sandbox';
import { readText, requires, writeFiles } from '@epiphany/test-kit';
import { call, patch, shell } from '@epiphany/test-kit/model';
import { describe, expect, test, vi } from 'vitest';
import { startRig, statuses, update } from './rig.js';

const confined = requires('a sandbox', (await sandboxStatus()).available, 'the tests of withheld secrets');
const VALUE = 'zq7-made-up-value-4k9x';
const ENV = `PORT=3000\nDB_PASSWORD=${VALUE}\nDEBUG=1\n`;
const ACTIVE = { mode: { name: 'observe' } };

/** All that the model and listeners have been sent, and all that the rollouts and blobs hold. */
function everythingShown({ model, events, home }) {
  const stored = readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\/(sessions|blobs)\b/.test(entry.parentPath))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
  return [...model.requests.map(({ raw }) => raw), JSON.stringify(events), ...stored].join('\n');
}

describe('a known secret', () => {
  test('is masked in the output of commands and checks, also when it comes in pieces or is cut', async () => {
    const rig = await startRig({ files: { '.gitignore': '.env*\n' } });
    writeFiles(rig.cwd, { 'apps/web/.env.local': ENV });
    const value = 'sed -n "s/DB_PASSWORD=//p" apps/web/.env.local';
    const poll = () =>
      call('write_stdin', { session_id: Number(/ID (\d+)/.exec(rig.outputs().at(-1))[1]), chars: '\n' });
    await rig.turn(
      await rig.thread(ACTIVE),
      'go',
      shell('grep -r PASSWORD apps'),
      shell(`${value} | head -c 12; read -s; ${value} | tail -c +13`, { tty: true, yield_time_ms: 300 }),
      poll,
      shell(`yes "$(${value})" | head -n 5000`, { max_output_tokens: 51 }),
      call('epiphany_check', { command: 'cat apps/web/.env.local; ' + value }),
    );
    expect(rig.outputs().map((output) => output.includes('[masked:DB_PASSWORD]'))).toEqual([
      true,
      false,
      true,
      true,
      true,
    ]);
    expect(everythingShown(rig)).not.toMatch(/zq7-|-4k9x/);
  });

  test("is masked when it comes from a key file, a tool's settings or a remote's address", async () => {
    const rig = await startRig({ files: { 'a.txt': 'a\n' } });
    writeFiles(rig.cwd, {
      'web/.npmrc': `//r.invalid/:_authToken=${VALUE}a\n`,
      deploy: `-----BEGIN OPENSSH PRIVATE KEY-----\n${'zq7A'.repeat(17)}\n-----END OPENSSH PRIVATE KEY-----\n`,
      'deploy.pub': 'ssh-ed25519 AAAA\n',
      '.git/config': `${readText(rig.cwd, '.git/config')}[remote "a"]\nurl = https://me:${VALUE}b@h.invalid/a\n`,
    });
    writeFiles(process.env.HOME, { '.config/pip/pip.conf': `index-url = https://me:${VALUE}c@h.invalid/\n` });
    const command = 'cat web/.npmrc ~/.config/pip/pip.conf; sed -n 2p deploy; git remote get-url a';
    await rig.turn(await rig.thread(), 'go', shell(command));
    expect(rig.outputs()[0].match(/\[masked:/g)).toHaveLength(4);
    expect(everythingShown(rig)).not.toContain('zq7');
  });

  test('is masked in diffs, errors, search and anchored code, and no edit writes the mask back', async () => {
    const files = { '.env': ENV, '.env.example': 'DB_PASSWORD=\n', 'db.js': `const password = '${VALUE}';\n` };
    const rig = await startRig({ files });
    const threadId = await rig.thread(ACTIVE);
    const rule = (path) => ({
      invariants: [{ id: path.slice(-3), description: 'd', status: 'assumed', code_refs: [{ path, start_line: 1 }] }],
    });
    const turn = await rig.turn(
      threadId,
      'go',
      patch('*** Update File: .env', '@@', '-PORT=3000', '+PORT=4000'),
      patch('*** Update File: .env', '@@', ' PORT=4000', '-DB_PASSWORD=[masked:DB_PASSWORD]', '+A=1'),
      patch('*** Add File: .env', '+DB_PASSWORD=[masked:DB_PASSWORD]'),
      shell('echo "DB_PASSWORD=[masked:DB_PASSWORD]" > .env'),
      call('epiphany_retrieve', { query: 'password' }),
      update(rule('.env')),
      update(rule('db.js')),
    );
    const [applied, unmatched, written, echoed, found] = rig.outputs();
    expect(applied).toContain('Applied');
    for (const output of [unmatched, written, echoed]) expect(output).toContain('stands for a secret');
    expect(readText(rig.cwd, '.env')).toBe(ENV.replace('3000', '4000'));
    expect(found.match(/^\S+(?=:\d)/gm).toSorted()).toEqual(['.env.example', 'db.js']);
    expect(statuses(turn).slice(-2)).toEqual(['completed', 'completed']);
    const [inEnv, ref] = (await rig.state(threadId)).invariants.map(({ code_refs }) => code_refs[0]);
    await expect(rig.code(inEnv)).rejects.toThrow('may hold secrets');
    const masked = expect.stringContaining('[masked:DB_PASSWORD]');
    expect(await rig.code(ref)).toMatchObject({ before: masked, now: masked });
    expect(everythingShown(rig)).not.toContain('zq7-');
  });
});

test('no tool reads a hidden path, by its name or through a link', async () => {
  const PNG = '\x89PNG private';
  const rig = await startRig({
    sandbox: 'workspace-write',
    config: 'hidden_paths = ["vault", "~/private"]\nreadable_paths = ["~/private/open.png"]',
    files: { 'vault/plan.js': 'function privatePlan() {}\n' },
  });
  const home = process.env.HOME;
  const png = Buffer.from(PNG, 'latin1');
  writeFiles(home, { '.ssh/id_ed25519': 'private words\n', 'private/a.png': png, 'private/open.png': png });
  symlinkSync(join(home, '.ssh/id_ed25519'), join(rig.cwd, 'AGENTS.md'));
  symlinkSync(join(home, 'private'), join(rig.cwd, 'link'));
  await rig.turn(
    await rig.thread(ACTIVE),
    'go',
    call('view_image', { path: 'link/a.png' }),
    patch('*** Update File: AGENTS.md', '@@', '-private', '+x'),
    patch(`*** Delete File: ${rig.home}/config.toml`),
    update({ invariants: [{ id: 'a', description: 'd', status: 'assumed', code_refs: [{ path: 'vault/plan.js' }] }] }),
    call('epiphany_retrieve', { query: 'plan function' }),
    call('epiphany_symbols', { relation: 'outline', path: 'vault/plan.js' }),
    call('view_image', { path: 'link/open.png' }),
  );
  for (const output of rig.outputs().slice(0, 4)) expect(output).toContain('is hidden');
  expect(JSON.stringify(rig.outputs()[6])).toContain('attached');
  expect(rig.warnings()).toEqual([expect.stringContaining('AGENTS.md')]);
  expect(everythingShown(rig)).not.toMatch(/private words|privatePlan|base_url/);
});

test.runIf(confined)(
  'the model is told which variables it lacks, and a command that is let out gets them',
  async () => {
    const rig = await startRig({ sandbox: 'workspace-write', config: 'shell_environment_policy.exclude = ["corp_*"]' });
    vi.stubEnv('GITHUB_TOKEN', VALUE).stubEnv('OPENAI_API_KEY', 'made-up-key-1').stubEnv('CORP_HOST', 'h');
    rig.answer(() => 'accept');
    const show = 'echo "<$GITHUB_TOKEN|$OPENAI_API_KEY|$CORP_HOST>"';
    await rig.turn(await rig.thread(), 'go', shell(show), shell(show, { sandbox_permissions: 'require_escalated' }));
    expect(rig.outputs().map((output) => /<.*>/.exec(output)[0])).toEqual(['<||>', '<[masked:GITHUB_TOKEN]||>']);
    expect(rig.sent().join('\n')).toMatch(/outside the sandbox: .*GITHUB_TOKEN/);
  },
);
