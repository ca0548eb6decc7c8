// Builds the executable into dist. It may be running meanwhile, so each file appears whole, and entries come last.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { licencesOf } from './licences.js';
import { pastEntries } from './past-entries.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');
const page = join(root, '../web/dist/page');
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

const entryPoints = {
  main: 'src/main.ts',
  'index-worker': '../retrieval/src/index-worker.ts',
  'watch-worker': '../sandbox/src/watch-worker.ts',
};
const inputs = [];

function publish(path, contents) {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, contents);
  renameSync(draft, path);
}

const treeSitter = {
  name: 'tree-sitter',
  setup({ onResolve }) {
    const path = join(root, 'src/tree-sitter.ts');
    onResolve({ filter: /^web-tree-sitter$/ }, ({ importer }) => (importer === path ? undefined : { path }));
  },
};

/** Qdrant's client is large, and few use it: in a cached script it would slow every start. */
const qdrantApart = {
  name: 'qdrant-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^@qdrant\/js-client-rest$/ }, () => ({ path: './qdrant-client.cjs', external: true })),
};

async function bundle(options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    outdir: dist,
    write: false,
    metafile: true,
    bundle: true,
    platform: 'node',
    target: 'node20',
    conditions: ['epiphany-source', 'module'],
    // Native code and WebAssembly are installed beside the bundle; everything else is in it.
    external: Object.keys(manifest.dependencies),
    // Its main file is UMD, whose imports no bundler can follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    plugins: [treeSitter, qdrantApart, pastEntries(join(root, '..'))],
    logLevel: 'warning',
    ...options,
  }).catch(() => process.exit(1)); // esbuild has printed the errors.
  inputs.push(...Object.keys(metafile.inputs).map((path) => join(root, path)));
  return outputFiles;
}

const programFiles = await bundle({
  entryPoints,
  splitting: true,
  format: 'esm',
  // Bundled CommonJS still calls `require` for Node's own modules.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
});

const qdrantFiles = await bundle({
  stdin: { contents: "export { QdrantClient } from '@qdrant/js-client-rest';", resolveDir: join(root, '../retrieval') },
  outdir: undefined,
  outfile: join(dist, 'qdrant-client.cjs'),
  format: 'cjs',
  minify: true,
  plugins: [],
});

/** One other character would make V8 hold the whole script at two bytes each. esbuild leaves those of patterns as they are. */
const inAscii = (text) =>
  text.replace(/[^\0-\x7f]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** A bundle that is one script, so that V8 can cache its compiled code, and its entry: see src/cached-script.ts. */
async function cachedScript(name, { run, start, ...options }) {
  const script = { format: 'cjs', outExtension: { '.js': '.cjs' } };
  const [{ path, text }] = await bundle({
    ...script,
    entryPoints: { [`${name}-run`]: run },
    minify: true,
    supported: { 'dynamic-import': false },
    ...options,
  });
  const runFile = { path, contents: inAscii(text) };
  const [startFile] = await bundle({
    ...script,
    entryPoints: { [name]: start },
    define: { BUILD: JSON.stringify(createHash('sha256').update(runFile.contents).digest('hex')) },
  });
  return [runFile, startFile];
}

const hookFiles = await cachedScript('hook', {
  run: 'src/hook/run.ts',
  start: 'src/hook/start.ts',
  // A hook never searches or reads a skill, and those libraries would be most of the script.
  external: [...Object.keys(manifest.dependencies), '*/searcher.js', 'yaml'],
  // Compiling zod's schemas pays only in a process that lives longer. They read this as they are made.
  banner: {
    js: 'globalThis.__zod_globalConfig = { jitless: true }; const bundleUrl = require("node:url").pathToFileURL(__filename).href;',
  },
  define: { 'import.meta.url': 'bundleUrl' },
});
const quickFiles = await cachedScript('quick', {
  run: 'src/main.ts',
  start: 'src/quick-start.ts',
  // Neither command chats, serves MCP or sets up a host.
  external: [...Object.keys(manifest.dependencies), './chat.js', './resume.js', './mcp.js', './acp.js', './setup.js'],
  banner: { js: `'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename).href;` },
  define: { 'import.meta.url': 'bundleUrl' },
});

const pageFiles = readdirSync(page, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name))
  .map((source) => ({ path: join(dist, 'web', relative(page, source)), contents: readFileSync(source) }));

const entryNames = new Set(['index.html', 'hook.cjs', 'quick.cjs', 'main.js', 'index-worker.js', 'watch-worker.js']);
const isEntry = ({ path }) => Number(entryNames.has(basename(path)));
for (const { path, contents } of [...programFiles, ...qdrantFiles, ...hookFiles, ...quickFiles, ...pageFiles].sort(
  (a, b) => isEntry(a) - isEntry(b),
)) {
  publish(path, contents);
}
publish(join(dist, 'licenses.txt'), licencesOf(inputs));
