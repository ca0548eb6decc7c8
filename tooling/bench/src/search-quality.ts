// How often search puts the file that a fix changed near the top, when given the fix's description.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { SearchIndex } from '@epiphany/retrieval';
import { findFixes, git } from './search/fixes.js';

const CUTOFFS = [1, 5, 10];

/** For each fix, the place of the first file that it changed, or Infinity. */
async function placesOfFixes(repository: string, count: number): Promise<number[]> {
  const clone = mkdtempSync(join(tmpdir(), 'epiphany-bench-'));
  const index = new SearchIndex(clone, { watch: false });
  try {
    git(repository, 'clone', '--quiet', '--shared', '--no-checkout', '.', clone);
    const places: number[] = [];
    for (const { parent, report, changed } of findFixes(repository, count)) {
      git(clone, 'checkout', '--quiet', '--force', '--detach', parent);
      index.invalidate();
      const { results } = await index.search(report.slice(0, 64_000));
      places.push(results.findIndex(({ path }) => changed.includes(path)) + 1 || Infinity);
    }
    return places;
  } finally {
    await index.close();
    rmSync(clone, { recursive: true, force: true });
  }
}

function printRow(name: string, places: number[]): void {
  const share = (cutoff: number): string =>
    places.length === 0
      ? '-'
      : `${Math.round((100 * places.filter((place) => place <= cutoff).length) / places.length)}%`;
  console.log(`| ${[name, places.length, ...CUTOFFS.map(share)].join(' | ')} |`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { fixes: { type: 'string', default: '60' } },
});
const count = Number(values.fixes);
if (positionals.length === 0 || !Number.isInteger(count) || count < 1) {
  console.error('usage: npm run bench -- search-quality [--fixes N] REPOSITORY...');
  process.exit(2);
}

console.log('| Repository | Reports | First | Top five | Top ten |\n|---|---|---|---|---|');
const all: number[] = [];
for (const folder of positionals) {
  const repository = resolve(process.env.INIT_CWD ?? '.', folder);
  const places = await placesOfFixes(repository, count);
  printRow(basename(repository), places);
  all.push(...places);
}
printRow('All', all);
