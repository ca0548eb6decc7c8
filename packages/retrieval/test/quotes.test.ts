import { makeFolder } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { filler, find, openIndex } from './open-index.js';

const decoy = { 'view/lookup.js': 'function lookupView(view) {} // A view lookup in the directory has failed.\n' };
const message = 'Failed to lookup view "admin/home" in views directory';

test.each([
  ['a.js', `throw new Error('Failed to lookup view "' + name + '" in views directory')`],
  ['a.py', `raise KeyError(\r\n  f"Failed to lookup "\r\n  f"view {name!r} in views directory")`],
  ['a.go', 'panic(fmt.Sprintf("failed to lookup view %q in views directory\\n", name))'],
  ['a.rb', `raise "Failed to lookup view '#{name}' in views directory"`],
])('a pasted message gives the line that prints it, in %s', async (path, code) => {
  const index = openIndex(makeFolder({ ...decoy, [path]: `${filler(75)}${code}\n${filler(30)}` }));
  for (const query of [message, `TypeError: ${message}`, `Error: ${message}\n    at tryRender (node:internal:1:2)`]) {
    const [first] = (await index.search(query)).results;
    expect(first).toMatchObject({ path, line: path === 'a.py' ? 77 : 76 });
    expect(first.excerpt).toMatch(/failed to lookup/i);
  }
});

test('the source that prints a message comes before a test that expects it', async () => {
  const index = openIndex(makeFolder({ ...decoy, 'a.js': `fail('${message}')`, 'test/view.js': `is('${message}')` }));
  expect((await find(index, message))[0]).toBe('a.js');
  expect(await find(index, message, { pathPrefixes: ['view'] })).toEqual(['view/lookup.js']);
});

test.each(['locales/en.json', 'test/a.js'])('a line that only %s has is found there', async (path) => {
  expect((await find(openIndex(makeFolder({ ...decoy, [path]: `["${message}"]` })), message))[0]).toBe(path);
});

test('a few words of a comment are no quotation', async () => {
  const index = openIndex(makeFolder({ ...decoy, 'a.js': '// See the view lookup directory.\n' }));
  expect(await find(index, 'view lookup directory')).toEqual(['view/lookup.js', 'a.js']);
});
