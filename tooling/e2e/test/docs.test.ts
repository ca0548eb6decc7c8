import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { makeFolder } from '@epiphany/test-kit';
import { expect, test } from 'vitest';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const manual = readdirSync(join(root, 'docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : []));
const readmes = readdirSync(join(root, 'packages')).map((name) => `packages/${name}/README.md`);

const proseOf = (path) => readFileSync(path, 'utf8').replace(/^```.*?^```/gms, '');

/** As GitHub makes them from headings. */
const anchorsOf = (path) =>
  [...proseOf(path).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const relativeLinks = (path) =>
  [...proseOf(path).matchAll(/\]\(([^)]+)\)/g)].map(([, link]) => link).filter((link) => !URL.canParse(link));

const brokenLinks = (path) =>
  relativeLinks(path).filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(path), file) : path;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });

test('a link to a missing file or heading counts as broken', () => {
  const folder = makeFolder({
    'a.md': '# Top\n[1](#top) [2](b.md#whats-new) [3](https://example.com) [4](c.md) [5](b.md#comment) [6](#end)',
    'b.md': "## What's `new`\n```sh\n# comment\n```",
  });
  expect(brokenLinks(join(folder, 'a.md'))).toEqual(['c.md', 'b.md#comment', '#end']);
});

test.each(['README.md', ...manual, ...readmes])('every relative link and anchor in %s resolves', (page) => {
  expect(brokenLinks(join(root, page))).toEqual([]);
});

test('the README links to every page of the manual', () => {
  expect(relativeLinks(join(root, 'README.md'))).toEqual(expect.arrayContaining(manual));
});
