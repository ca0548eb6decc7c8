// `npm run pack -- NAME...`: packs these packages and the siblings that they need.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build, root } from './checkout.js';
import { closure, pack, tarballIn } from './tarballs.js';

const known = readdirSync(join(root, 'packages'));
const wanted = process.argv.slice(2).map((name) => name.replace('@epiphany/', ''));
if (wanted.length === 0 || wanted.some((name) => !known.includes(name))) {
  console.error(`Usage: npm run pack -- NAME...\nNAME is one of: ${known.join(', ')}`);
  process.exit(2);
}

build(...wanted.map((name) => `@epiphany/${name}`));
const folder = join(root, 'tarballs');
const names = [...new Set(wanted.flatMap(closure))];
for (const name of names) await pack(name, folder);
console.log(`npm install ${names.map((name) => JSON.stringify(tarballIn(folder, name))).join(' ')}`);
