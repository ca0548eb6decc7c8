// How often a message from the code, pasted as a query, is in the first hit.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { SearchIndex } from '@epiphany/retrieval';
import { given } from './rig/setting.js';
import { git } from './rig/tree.js';

const PER_REPOSITORY = 25;
const SOURCE = /^(?!.*test).*\.(py|js|ts|go|java|php|rb|rs|swift|ex|c|lua)$/i;
/** A string of four words or more, on a line that is no comment. */
const MESSAGE = /^(?![ \t]*(?:\/\/|\*|#|--)).*?["'`]([A-Za-z][a-z]+(?: [\w,.:-]+){3,})[.:]? ?["'`]/gm;

const folders = process.argv.slice(2);
if (folders.length === 0) throw new Error('usage: npm run bench -- search-messages REPOSITORY...');

console.log('| Repository | Messages | In the first hit |\n|---|---|---|');
const all = { asked: 0, found: 0 };
for (const folder of folders) {
  const root = given(folder);
  const messages = git(root, 'ls-files')
    .split('\n')
    .filter((path) => SOURCE.test(path))
    .flatMap((path) => Array.from(readFileSync(join(root, path), 'utf8').matchAll(MESSAGE), ([, words = '']) => words));
  const sample = messages.filter((_, at) => at % Math.ceil(messages.length / PER_REPOSITORY) === 0);
  const index = new SearchIndex(root, { watch: false });
  let found = 0;
  for (const message of sample) if ((await index.search(message)).results[0]?.excerpt?.includes(message)) found++;
  await index.close();
  console.log(`| ${basename(root)} | ${sample.length} | ${found} |`);
  all.asked += sample.length;
  all.found += found;
}
console.log(`| All | ${all.asked} | ${all.found} |`);
