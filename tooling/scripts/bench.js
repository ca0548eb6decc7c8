// `npm run bench [-- NAME] [ARGS]`: one benchmark; with a folder, search on it; with nothing, those that need no input.
import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build, root, run } from './checkout.js';

const folder = join(root, 'tooling', 'bench');
const names = readdirSync(join(folder, 'src')).flatMap((file) => (file.endsWith('.ts') ? [file.slice(0, -3)] : []));
const [first, ...rest] = process.argv.slice(2);

let runs = [['rollout'], ['facts'], ['overhead', '--quick']];
if (names.includes(first)) {
  runs = [[first, ...rest]];
} else if (first && existsSync(resolve(process.env.INIT_CWD ?? '.', first))) {
  runs = [['search', first, ...rest]];
} else if (first) {
  console.error(`Usage: npm run bench -- [FOLDER | NAME [ARGS]]\nNAME is one of: ${names.join(', ')}`);
  process.exit(first === '--help' ? 0 : 2);
}

build();
for (const [name, ...args] of runs) {
  if (runs.length > 1) console.log(`\n# ${name}`);
  run(process.execPath, ['--import', 'tsx', `src/${name}.ts`, ...args], { cwd: folder, stdio: 'inherit' });
}
