import { execFileSync } from 'node:child_process';
import { makeFolder, requires } from '@epiphany/test-kit';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isReadOnlyCommand, splitCommands } from '../src/index.js';
import { findProgram } from '../src/paths.js';

describe('splitCommands', () => {
  it('gives the words of every command, across all separators', async () => {
    expect(await splitCommands(`git commit -m "It's 好" && a --b='c d' 12 | e || f; g ''\nh "x\\.y" HEAD~1`)).toEqual([
      ['git', 'commit', '-m', "It's 好"],
      ['a', '--b=c d', '12'],
      ['e'],
      ['f'],
      ['g', ''],
      ['h', 'x\\.y', 'HEAD~1'],
    ]);
  });

  it.each([
    'a $(b)',
    'a `b`',
    'a "$(b)"',
    'a "`b`"',
    'a $B',
    'a <(b)',
    "a $'b'",
    'a $((1))',
    'a *',
    'a {b,c}',
    'a ~',
    'a > b',
    'a < b',
    'a 2>&1',
    'a <<E\nb\nE',
    'a |& b',
    'a &',
    '(a)',
    '{ a; }',
    '! a',
    'time a',
    'B=c a',
    'B=c',
    'if a; then b; fi',
    'a() { b; }',
    'a "b',
    'a &&',
    'a \\; b',
    'a -b\\\nc',
    'a\rb',
    'a\u00a0b',
    'a # b',
    'a '.repeat(10_000),
  ])('gives up on what is not plain (%#)', async (script) => {
    expect(await splitCommands(script)).toBeUndefined();
  });

  const bash = findProgram('bash');
  it.runIf(requires('bash', bash !== undefined, 'the comparison with bash'))('reads what bash reads', async () => {
    const parts = [
      ...` \t\n'"\\;#=~$*{},-!%^:@[é1x`.split(''),
      ' ',
      ' ',
      'x',
      "''",
      '""',
      "'a b'",
      '"a b"',
      '; show ',
      '\nshow ',
    ];
    const tails = fc.sample(fc.array(fc.constantFrom(...parts), { maxLength: 7 }), { seed: 1, numRuns: 6000 });
    const cases: { script: string; commands: string[][] }[] = [];
    for (const script of new Set(tails.map((tail) => `show ${tail.join('')}`))) {
      const commands = await splitCommands(script);
      if (commands?.every(([name]) => name === 'show')) cases.push({ script, commands });
    }
    const input = `show() { printf '<%s>' show "$@"; }\n${cases.map(({ script }) => `${script}\nprintf '\\0'\n`).join('')}`;
    const read = execFileSync(bash ?? '', [], { input, cwd: makeFolder({ x: '' }), encoding: 'utf8' }).split('\0');
    const wrong = cases.filter(({ commands }, at) => read[at] !== `<${commands.flat().join('><')}>`);
    expect(wrong).toEqual([]);
    expect(cases.length).toBeGreaterThan(500);
  });
});

describe('isReadOnlyCommand', () => {
  it.each([
    'ls -la',
    'cd src && cat a.ts | head -n 20',
    'rg -n "a|b\\(" --glob \'*.ts\' --pretty -- src',
    "sed -n '1,20p' a.ts",
    "find . -name '*.ts' | sort -u | uniq -c",
    'git status --short; git --no-pager diff HEAD~1 -- src; git log --oneline -5; git branch -a',
  ])('knows that %s only reads', async (script) => {
    expect(await isReadOnlyCommand(script)).toBe(true);
  });

  it.each([
    '',
    'rm a',
    'ls\nrm a',
    'ls && rm a',
    'cat a | sh',
    'cat a > b',
    'echo $(rm a)',
    './ls',
    'PATH=. ls',
    'env rm a',
    'find . -delete',
    "find . -ex''ec rm a +",
    'find . -fprintf a b',
    'find *',
    'constructor',
    'printf -v PATH .',
    'sed -i s/a/b/ c',
    'sed -n 1p -i a',
    "sed -n '1w b' a",
    'sort -uo a b',
    'sort --out=a b',
    'uniq a b',
    'rg --pre=./a b',
    'rg -nz a',
    'date -s now',
    'date 0101',
    'git commit',
    'git branch new',
    'git tag v1',
    'git -c core.pager=a log',
    'git -C a status',
    'cd a && git status',
    'git diff --output=a',
    'git grep -Oa b',
  ])('does not vouch for %j', async (script) => {
    expect(await isReadOnlyCommand(script)).toBe(false);
  });
});
