import { execFileSync } from 'node:child_process';
import { chmodSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { commitAll, git, makeFolder, makeRepository, writeFiles } from '@epiphany/test-kit';
import { describe, expect, test } from 'vitest';
import { filler, find, openIndex } from './open-index.js';

describe('the files that are searched', () => {
  test('are those that git lists', async () => {
    const root = makeRepository({ 'tracked.log': 'needle' });
    writeFiles(root, {
      '.gitignore': 'p/*\n!p/app\n*.log\n',
      '.git/info/exclude': 'private.js\n',
      'p/app/.gitignore': 'built.js\n',
      ...Object.fromEntries(
        ['p/app/a.js', 'p/app/built.js', 'p/lib/b.js', 'new.log', 'private.js'].map((path) => [path, 'needle']),
      ),
    });
    expect((await find(openIndex(root), 'needle')).sort()).toEqual(['p/app/a.js', 'tracked.log']);
  });

  test('follow the rules from above in a subfolder', async () => {
    const root = makeRepository({
      '.gitignore': 'out/\n',
      'app/a.js': 'needle',
      'app/out/b.js': 'needle',
      'c.js': 'needle',
    });
    expect(await find(openIndex(join(root, 'app')), 'needle')).toEqual(['a.js']);
  });

  test('are each worktree’s own, though they share a cache', async () => {
    const root = makeRepository({ 'a.js': 'original' });
    const linked = join(makeFolder(), 'linked');
    git(root, 'worktree', 'add', '-q', linked);
    writeFiles(linked, { 'a.js': 'branched' });
    const cacheDir = makeFolder();
    for (const [folder, word] of [
      [root, 'original'],
      [linked, 'branched'],
      [root, 'original'],
    ]) {
      const index = openIndex(folder, { cacheDir });
      expect((await index.search('original branched')).results.map(({ excerpt }) => excerpt)).toEqual([word]);
      await index.close();
    }
  });

  test('include submodules and nested clones', async () => {
    const root = makeRepository({ 'a.js': '' });
    const library = makeRepository({ 'lib.js': 'function inSubmodule() {}' });
    git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library, 'library');
    commitAll(root);
    git(root, 'clone', '-q', makeRepository({ 'tool.js': 'function inClone() {}' }), 'tool');
    const index = openIndex(root);
    expect((await find(index, 'inSubmodule'))[0]).toBe('library/lib.js');
    expect(await find(index, 'inClone')).toEqual(['tool/tool.js']);
  });

  test('leave out loops, links to the outside and pipes, and count them', async () => {
    const root = makeFolder({ 'a.js': 'needle' });
    symlinkSync('loop', join(root, 'loop'));
    symlinkSync(join(makeFolder({ secret: 'needle' }), 'secret'), join(root, 'leak'));
    execFileSync('mkfifo', [join(root, 'pipe')]);
    const { results, indexSummary } = await openIndex(root).search('needle');
    expect(results.map(({ path }) => path)).toEqual(['a.js']);
    expect(indexSummary).toMatchObject({ indexedFileCount: 1, skippedFileCount: 3 });
  });

  test('never include what a link put in the place of an indexed file', async () => {
    const root = makeFolder({ 'a.js': 'needle', 'lib/b.js': 'needle' });
    const outside = makeFolder({ 'b.js': 'needle secret' });
    const index = openIndex(root);
    await index.warm();
    writeFiles(root, { 'a.js': null, lib: null });
    symlinkSync(join(outside, 'b.js'), join(root, 'a.js'));
    symlinkSync(outside, join(root, 'lib'));
    expect(await find(index, 'needle')).toEqual([]);
  });

  test('leave out an unreadable file, and count it', async () => {
    const root = makeFolder({ 'a.js': 'needle', 'locked.js': 'needle' });
    expect((await openIndex(root).search('needle')).indexSummary).toMatchObject({ indexedFileCount: 2 });
    chmodSync(root, 0o755);
    chmodSync(join(root, 'locked.js'), 0);
    // Root can read anything, so it searches as nobody. The search above has loaded all the code that this one needs.
    const user = process.geteuid();
    if (user === 0) process.seteuid(65534);
    const searching = openIndex(root).search('needle');
    const { indexSummary } = await searching.finally(() => process.seteuid(user));
    expect(indexSummary).toMatchObject({ indexedFileCount: 1, skippedFileCount: 1 });
  });

  test('are never a whole home folder, or a folder that is missing', async () => {
    const index = openIndex(homedir());
    await expect(index.search('needle')).rejects.toMatchObject({
      code: 'limitExceeded',
      message: expect.stringMatching(/Start in/),
    });
    expect(index.summary().status).toBe('unavailable');
    await expect(openIndex(join(makeFolder(), 'absent')).search('needle')).rejects.toMatchObject({ code: 'notFound' });
  });

  test('leave out the folders that the caller excludes', async () => {
    const root = makeFolder({ 'a.js': 'needle', 'home/log.jsonl': 'needle' });
    expect(await find(openIndex(root, { exclude: [join(root, 'home')] }), 'needle')).toEqual(['a.js']);
  });

  test('may be none', async () => {
    const { results, indexSummary } = await openIndex(makeFolder()).search('needle');
    expect([results, indexSummary.status]).toEqual([[], 'ready']);
  });
});

describe('text', () => {
  const texts = {
    'zh.py': '# 用户登录失败时记录日志\n',
    'ja.rb': '# 設定ファイルを読み込みます\n',
    'ko.go': '// 데이터베이스에 연결합니다\n',
    'ru.c': '// Проверяем права пользователя\n',
    'fr.js': '// Vérifie le numéro de téléphone\n',
    'de.js': `const ${'größeÄndern'.normalize('NFD')} = 1;\n`,
    'mixed.ts': '// 调用fetchOrders之前\n',
  };

  test.each([
    ['登录失败', 'zh.py'],
    ['志', 'zh.py'],
    ['ファイル', 'ja.rb'],
    ['데이터베이스 연결', 'ko.go'],
    ['ПОЛЬЗОВАТЕЛЬ', 'ru.c'],
    ['numéro téléphone', 'fr.js'],
    ['numero', 'fr.js'],
    ['Größe ändern', 'de.js'],
    ['fetch orders', 'mixed.ts'],
  ])('is found by %s', async (query, path) => {
    const [first] = (await openIndex(makeFolder(texts)).search(query)).results;
    expect(first).toMatchObject({ path, excerpt: texts[path].trim() });
  });

  test('gives the same answer with CRLF, a BOM or no last newline', async () => {
    const clean = `class Parser:\n    pass\n\n${filler(70)}def parse_header(line):\n    return Parser()\n`;
    const answers = async (content) => {
      const index = openIndex(makeFolder({ 'a.py': content, 'b.py': 'Parser(parse_header)' }));
      return [(await index.search('Parser')).results, (await index.search('parse header')).results];
    };
    const expected = await answers(clean);
    for (const saved of [clean.replaceAll('\n', '\r\n'), `\uFEFF${clean}`, clean.trimEnd()]) {
      expect(await answers(saved)).toEqual(expected);
    }
  });
});

describe('a file that is not source', () => {
  test('neither floods the results nor makes a huge excerpt', async () => {
    const index = openIndex(
      makeFolder({
        'public/bundle.js': `${'function debounce(e){return debounce(e)};'.repeat(5000)}onlyInBundle();${'x=1;'.repeat(5000)}`,
        'package-lock.json': '"node_modules/debounce": { "name": "debounce" },\n'.repeat(2000),
        'debounce.bin': Buffer.from('\0debounce debounce'),
        'src/timing.js': 'export function debounce(work) {}\n',
      }),
    );
    const { results } = await index.search('debounce');
    expect(results[0].path).toBe('src/timing.js');
    expect(results).toHaveLength(4);
    expect(Math.max(...results.map(({ excerpt }) => excerpt?.length ?? 0))).toBeLessThan(1600);
    const [inBundle] = (await index.search('onlyInBundle')).results;
    expect(inBundle).toMatchObject({
      lineStart: 1,
      lineEnd: 1,
      excerpt: expect.stringMatching(/^….*onlyInBundle.*…$/),
    });
  });

  test('is counted as skipped if too large or UTF-16, and is still found by its path', async () => {
    const index = openIndex(
      makeFolder({ 'data/huge.csv': 'needle\n'.repeat(700_000), 'wide.cs': Buffer.from('\uFEFFneedle', 'utf16le') }),
    );
    const { results, indexSummary } = await index.search('needle');
    expect(results).toEqual([]);
    expect(indexSummary).toMatchObject({ indexedFileCount: 0, skippedFileCount: 2 });
    for (const [query, path] of [
      ['huge.csv', 'data/huge.csv'],
      ['wide', 'wide.cs'],
    ]) {
      expect((await index.search(query)).results).toMatchObject([{ kind: 'exactFile', path, excerpt: null }]);
    }
  });
});
