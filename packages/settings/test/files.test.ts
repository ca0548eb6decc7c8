import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { expandCommand, findCommands, findSkills, Instructions, readFrontMatter } from '../src/index.js';

let user;
beforeEach(() => {
  user = makeFolder();
  for (const [name, value] of Object.entries({ HOME: user, CODEX_HOME: '', CLAUDE_CONFIG_DIR: '' }))
    vi.stubEnv(name, value);
});
afterEach(() => void vi.unstubAllEnvs());

const projectAt = (top) => ({ top, quotable: () => (path) => !path.endsWith('.env'), masks: { mask: (text) => text } });
const asWindowsSaves = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, `\ufeff${String(text).replaceAll('\n', '\r\n')}`]),
  );

async function instructionsOf(top, config = {}) {
  const warnings = [];
  const file = join(user, '.epiphany/config.toml');
  const read = await Instructions.read({ ...config, file }, top, projectAt(top), (message) =>
    warnings.push(message.replaceAll(`${top}/`, '')),
  );
  return {
    read,
    warnings,
    texts: read.files.map(({ text }) => text),
    paths: read.files.map(({ path }) => relative(top, path)),
  };
}

describe('front matter', () => {
  test.each([
    ['description: Cuts a release. Use when: asked', { description: 'Cuts a release. Use when: asked' }],
    ['description: Fixes #12\n  and more', { description: 'Fixes #12 and more' }],
    ['description: "Quoted: yes"', { description: 'Quoted: yes' }],
    ['description: "Deploy" means this', { description: '"Deploy" means this' }],
    ['description: >-\n  One\n  two', { description: 'One two' }],
    ['argument-hint: [pr] [priority]', { 'argument-hint': '[pr] [priority]' }],
    ['# why\npaths: **/*.ts\ntools:\n- a\n- b\non: true', { paths: '**/*.ts', tools: ['a', 'b'], on: true }],
  ])('%j is read as it was meant', async (yaml, fields) => {
    expect(await readFrontMatter(`---\n${yaml}\n---\nBody\n`)).toMatchObject({ fields, body: 'Body' });
  });

  test.each([
    ['---\nname: a\n', 'line 1: the front matter has no closing'],
    ['---\nname: a\ndescription b\n---', 'line 3: expected key: value'],
    ['---\nname: a\ntools: [a, b\n---', 'line 3: tools:'],
    ['---\nname: a\n\nname: b\n---', 'line 4: name is there twice'],
  ])('the mistake in %j names its line', (text, message) => expect(readFrontMatter(text)).rejects.toThrow(message));
});

describe('instructions', () => {
  const files = {
    'CLAUDE.md':
      'See @docs/a\\ b.md, not `@docs/code.md` or me@docs/code.md or @types/node.\n```\n@docs/code.md\n```\n',
    'CLAUDE.local.md': 'Local\n',
    'docs/a b.md': 'Back to @../CLAUDE.md\n',
    'docs/code.md': 'Never\n',
    '.claude/rules/deep/style.md': 'Style\n',
    '.claude/rules/api.md': '---\npaths: src/**/*.{ts,tsx}, lib/*\n---\nApi\n',
  };

  test("are Claude Code's where there is no AGENTS.md, each once, also with a BOM and CRLF", async () => {
    const top = makeRepository(files);
    const { read, paths, texts, warnings } = await instructionsOf(top);
    expect(paths).toEqual([
      'CLAUDE.md',
      'docs/a b.md',
      'CLAUDE.local.md',
      '.claude/rules/api.md',
      '.claude/rules/deep/style.md',
    ]);
    expect(texts[3]).toBe('Read this file before you work on src/**/*.{ts,tsx}, lib/*.');
    expect(['src/a/b.tsx', 'src/b.js'].map((path) => read.rulesFor(join(top, path))[0]?.text)).toEqual([
      'Api',
      undefined,
    ]);
    expect(warnings).toEqual([]);
    expect((await instructionsOf(makeRepository(asWindowsSaves(files)))).texts).toEqual(texts);
  });

  test('of an AGENTS.md stand in for them, and what is passed over is known', async () => {
    const top = makeRepository({ 'AGENTS.md': 'Ours', 'CLAUDE.md': '@AGENTS.md', 'CLAUDE.local.md': 'Local' });
    const { read, texts } = await instructionsOf(top);
    expect([texts, read.passedOver]).toEqual([['Ours'], [join(top, 'CLAUDE.local.md')]]);
  });

  test("never lead out of the project or to a secret, though the user's own may", async () => {
    writeFiles(user, { 'private.md': 'Private', 'mine.md': 'Mine', '.claude/CLAUDE.md': '@~/mine.md' });
    const top = makeRepository({
      'CLAUDE.md': '@~/private.md\n@link.md\n@.env\n@.git/config\n@gone.md',
      '.env': 'A=1',
      '.claude/x': '',
    });
    symlinkSync(join(user, 'private.md'), join(top, 'link.md'));
    symlinkSync(makeFolder({ 'diary.md': 'Private' }), join(top, '.claude/rules'));
    const { texts, warnings } = await instructionsOf(top);
    expect(texts).toEqual(['@~/mine.md', 'Mine', expect.stringContaining('@gone.md')]);
    expect(warnings).toEqual([
      'CLAUDE.md:1: @~/private.md is left out: it leads out of the project',
      'CLAUDE.md:2: @link.md is left out: it leads out of the project',
      'CLAUDE.md:3: @.env is left out: it leads to a file that is hidden or holds secrets',
      'CLAUDE.md:4: @.git/config is left out: it leads out of the project',
      'CLAUDE.md:5: @gone.md is left out: there is no such file',
      '.claude/rules/diary.md is left out: it leads out of the project',
    ]);
  });

  test("follow Codex's keys, and the user hears of a cut", async () => {
    const top = makeRepository({ 'TEAM.md': 'abcdéf' });
    const config = { project_doc_fallback_filenames: ['NONE.md', 'team.md'], project_doc_max_bytes: 5 };
    const { texts, warnings } = await instructionsOf(top, config);
    expect(texts).toEqual([expect.stringMatching(/^abcd\n\[The rest is cut/)]);
    expect(warnings).toEqual([expect.stringContaining('first 5 bytes of TEAM.md')]);
    expect((await instructionsOf(top, { ...config, project_doc_max_bytes: 6 + 1 })).warnings).toEqual([]);
  });
});

describe('commands and skills', () => {
  const files = {
    '.claude/commands/Fix.md':
      '---\ndescription: Fix: an issue\nargument-hint: [id] [how]\n---\nFix $1 by $2, for $5.00.\n',
    '.claude/commands/git/sum.md': '# Sum up\n$ARGUMENTS\n',
    '.claude/commands/plain.md': 'Theirs',
    '.claude/commands/broken.md': '---\nname: a\nwhat\n---\nText',
    '.epiphany/commands/plain.md': 'Ours',
    '.claude/skills/cut/SKILL.md': "---\ndescription: Cuts a release. Use when: asked\n---\nRun awk '$1'.\n",
  };

  test.each([files, asWindowsSaves(files)])('are found, and take their arguments as text', async (saved) => {
    const top = makeRepository(saved);
    const project = projectAt(top);
    const { commands, problems } = await findCommands(user, top, project);
    const expand = (line) => expandCommand(commands, line, project);
    expect(commands.map(({ name, description, argumentHint }) => [name, description, argumentHint])).toEqual([
      ['cut', 'Cuts a release. Use when: asked', null],
      ['fix', 'Fix: an issue', '[id] [how]'],
      ['plain', 'Ours', null],
      ['git:sum', 'Sum up', null],
    ]);
    expect(problems).toEqual([expect.stringMatching(/broken.md is left out: line 3/)]);
    expect(await expand('/fix $2 "a $& b"')).toBe('Fix $2 by a $& b, for $5.00.');
    expect(await expand('/fix 1 2 3')).toBe('Fix 1 by 2, for $5.00.\n\nArguments: 1 2 3');
    expect(await expand('/sum a  b')).toBe('# Sum up\na  b');
    expect(await expand('/project:plain now')).toBe('Ours\n\nArguments: now');
    expect(await expand('/cut 1.2')).toMatch(/skills\/cut:\n\nRun awk '\$1'.\n\nArguments: 1.2$/);
    expect(await expand('/etc/hosts')).toBeUndefined();
  });

  test.each([
    ['commands/a.md', 'Move $0 from $1 to $2', '/a x y z', 'Move x from y to z'],
    ['commands/a.md', 'Keep under $5 a day', '/a', 'Keep under $5 a day'],
    ['commands/a.md', "Run `awk -F: '{print $0, $1}' $1`", '/prompts:a x', "Run `awk -F: '{print $0, $1}' x`"],
    ['skills/a/SKILL.md', 'Cut $ARGUMENTS[1] by ${CLAUDE_SKILL_DIR}/go', '/a x y', 'Cut y by TOP/.claude/skills/a/go'],
    ['skills/a/SKILL.md', 'Move $0: `mv $0 $1`', '/a x y', 'Move x: `mv x y`'],
    ['skills/a/SKILL.md', 'Do $ARGUMENTS\n```\necho $1\n```', '/a x', 'Do x\n```\necho $1\n```'],
  ])('%s with %j is filled in', async (name, text, line, filled) => {
    const top = makeRepository({ [`.claude/${name}`]: text });
    const { commands } = await findCommands(user, top, projectAt(top));
    expect(await expandCommand(commands, line, projectAt(top))).toContain(filled.replace('TOP', top));
  });

  test.each(['true', '"true"', 'Yes'])('are kept from the model by disable-model-invocation: %s', async (word) => {
    const text = `---\ndescription: Ships\ndisable-model-invocation: ${word}\n---\nShip.`;
    const top = makeRepository({ '.claude/skills/ship/SKILL.md': text });
    expect((await findSkills(makeFolder(), top, projectAt(top))).skills).toMatchObject([{ byUserOnly: true }]);
  });

  test("of the user's are read where the other agents keep them", async () => {
    writeFiles(user, {
      '.claude/skills/a/SKILL.md': '# Does a\n',
      '.codex/prompts/b.md': 'B',
      '.claude/commands/c.md': 'C',
    });
    const [top, home] = [makeRepository({}), makeFolder()];
    expect((await findSkills(home, top, projectAt(top))).skills).toMatchObject([
      { name: 'a', description: 'Does a', scope: 'user' },
    ]);
    expect((await findCommands(home, top, projectAt(top))).commands.map(({ name }) => name)).toEqual(['a', 'b', 'c']);
  });
});
