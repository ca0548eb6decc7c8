// How often search puts the file that a fix changed near the top, when given the fix's description.
import { readFileSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { SearchIndex } from '@epiphany/retrieval';
import { given, makeScratch } from './rig/setting.js';
import { git } from './rig/tree.js';
import { type Fix, findFixes } from './search/fixes.js';

const CUTOFFS = [1, 5, 10];

/** For each fix, the place of the first file that it changed, or Infinity. */
async function placesOfFixes(repository: string, fixes: Fix[], only: string | undefined): Promise<number[]> {
  const clone = makeScratch();
  const index = new SearchIndex(clone, { watch: false });
  try {
    git(repository, 'clone', '--quiet', '--shared', '--no-checkout', '.', clone);
    if (only) git(clone, 'sparse-checkout', 'set', '--no-cone', only);
    const places: number[] = [];
    for (const { parent, report, changed } of fixes) {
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

/** Reports that users wrote, as `{reports: [{commit, query, file}]}`: the commit that had the bug, and the file to fix. */
function readReports(path: string): Fix[] {
  const { reports }: { reports: { commit: string; query: string; file: string }[] } = JSON.parse(
    readFileSync(path, 'utf8'),
  );
  return reports.map(({ commit, query, file }) => ({ parent: commit, report: query, changed: [file] }));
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
  options: { fixes: { type: 'string', default: '60' }, reports: { type: 'string' }, only: { type: 'string' } },
});
const count = Number(values.fixes);
if (positionals.length === 0 || !Number.isInteger(count) || count < 1) {
  console.error('usage: npm run bench -- search-quality [--fixes N | --reports FILE] [--only GLOB] REPOSITORY...');
  process.exit(2);
}

console.log('| Repository | Reports | First | Top five | Top ten |\n|---|---|---|---|---|');
const all: number[] = [];
for (const folder of positionals) {
  const repository = given(folder);
  const fixes = values.reports ? readReports(given(values.reports)) : findFixes(repository, count);
  const places = await placesOfFixes(repository, fixes, values.only);
  printRow(basename(repository), places);
  all.push(...places);
}
printRow('All', all);
