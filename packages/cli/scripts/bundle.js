// Builds the executable into dist. It may be running meanwhile, so each file appears whole, and entries come last.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');
const page = join(root, '../web/dist/page');
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

const entries = Object.entries({
  main: join(root, 'src/main.ts'),
  'index-worker': join(root, '../retrieval/src/index-worker.ts'),
}).filter(([, source]) => existsSync(source));

function publish(path, contents) {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, contents);
  renameSync(draft, path);
}

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: Object.fromEntries(entries),
  outdir: dist,
  write: false,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  conditions: ['epiphany-source', 'module'],
  // Native code and WebAssembly are installed beside the bundle; everything else is in it.
  external: Object.keys(manifest.dependencies),
  // Bundled CommonJS still calls `require` for Node's own modules.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  logLevel: 'warning',
}).catch(() => process.exit(1)); // esbuild has printed the errors.

const pageFiles = (existsSync(page) ? readdirSync(page, { recursive: true, withFileTypes: true }) : [])
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name))
  .map((source) => ({ path: join(dist, 'web', relative(page, source)), contents: readFileSync(source) }));

const entryNames = new Set(['index.html', ...entries.map(([name]) => `${name}.js`)]);
const isEntry = ({ path }) => Number(entryNames.has(basename(path)));
for (const { path, contents } of [...outputFiles, ...pageFiles].sort((a, b) => isEntry(a) - isEntry(b))) {
  publish(path, contents);
}
