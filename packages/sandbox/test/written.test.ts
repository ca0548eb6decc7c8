import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { makeFolder, requires, writeFiles } from '@epiphany/test-kit';
import { describe, expect, it } from 'vitest';
import { WriteLog } from '../src/watch/write-log.js';
import { eventually, FULL_ACCESS, isWatched, NODE, READ_ONLY, run, start, WORKSPACE_WRITE } from './running.js';

const policies = [
  ...((await isWatched(READ_ONLY)) ? [WORKSPACE_WRITE] : []),
  ...((await isWatched(FULL_ACCESS)) ? [FULL_ACCESS] : []),
];
const watched = requires('seccomp notification', policies.length > 0, 'the tests of what a command wrote');

const namesIn = (workspace: string, paths: string[] | undefined) =>
  paths?.map((path) => relative(workspace, path)).sort();

describe.runIf(watched).each(policies)('what a command under $type wrote', (policy) => {
  it.each([
    ['echo x > a; echo x >> "笔记 1"; : > src/b; echo x > /dev/null; echo x > /dev/stderr', ['a', 'src/b', '笔记 1']],
    ['cd src && rm b && chmod +x ../a && ln -s b soft && ln ../a hard', ['a', 'src/b', 'src/hard', 'src/soft']],
    ['mv src lib', ['lib', 'src']],
    ['mv a src', ['a', 'src/a']],
    ['rm -r src', ['src/b']],
    [
      'ln -s src/new link && ln -s src folder && echo x > link && echo x > folder/b',
      ['folder', 'link', 'src/b', 'src/new'],
    ],
    ['(setsid env -i /bin/sh -c "echo x > orphan" &); until [ -s orphan ]; do sleep 0.01; done', ['orphan']],
    [`${NODE} -e "fs.promises.truncate('a'); fs.fchmodSync(fs.openSync('src/b'), 0o700)"`, ['a', 'src/b']],
    ['cat a src/b; mkdir -p new/deep; chmod 700 src; touch -c -h a; rmdir new/deep', []],
    ['rm gone; mv gone a; mv -n a src/b; rmdir src; ln -s x a; echo x > no/a; echo x > src; set -C; echo x > a', []],
    [`${NODE} -e "fs.mkdirSync('new'); fs.renameSync('new', 'src')"`, []],
  ])('is known for %s', async (script, expected) => {
    const workspace = makeFolder({ a: 'a', 'src/b': 'b' });
    const { running } = await start(workspace, script, { policy });
    await running.exited;
    expect(namesIn(workspace, running.written())).toEqual(expected);
  });

  it('is known while it runs, without what the user or another command wrote meanwhile', async () => {
    const workspace = makeFolder();
    const { running, heard } = await start(workspace, 'echo x > first; echo ready; read -r name; : > $name', {
      policy,
      tty: true,
    });
    await eventually(heard).toContain('ready');
    writeFiles(workspace, { saved: '' });
    await run(workspace, ': > other', { policy });
    expect(namesIn(workspace, running.written())).toEqual(['first']);
    running.write('second\n');
    await running.exited;
    expect(namesIn(workspace, running.written())).toEqual(['first', 'second']);
  });
});

describe.runIf(policies.includes(WORKSPACE_WRITE))('what a confined command wrote', () => {
  it('leaves out its private temporary files and what the sandbox refused', async () => {
    const workspace = join(makeFolder({ 'app/a': '', beside: '' }), 'app');
    const script = 'echo x > /tmp/made; mv /tmp/made kept; echo x > ../beside; rm -f ../beside; echo x > .git';
    const { running } = await start(workspace, script);
    await running.exited;
    expect(namesIn(workspace, running.written())).toEqual(['kept']);
    expect(existsSync(join(workspace, '../beside'))).toBe(true);
  });
});

it('is unknown, rather than partly known, past the limit', () => {
  const log = new WriteLog();
  for (let n = 0; n < 250_000; n++) log.add(`/${n}`);
  log.add('/0');
  expect(log.paths).toHaveLength(250_000);
  log.add('/more');
  expect(log.paths).toBeUndefined();
});
