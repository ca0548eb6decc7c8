import { makeFolder, writeFiles, type Files } from '@epiphany/test-kit';
import { expect, it } from 'vitest';
import { Anchors, createMap, draftMap, readMap } from '../src/index.js';

async function draft(files: Files) {
  const { nodes = [], edges = [] } = (await draftMap(makeFolder(files))).graphs?.architecture ?? {};
  return {
    nodes: nodes.map(({ title, purpose }) => (purpose ? `${title}: ${purpose}` : title)),
    edges: edges.map(({ source_id, target_id }) => `${source_id} > ${target_id}`),
  };
}

const MONOREPO = {
  'package.json': '{"name": "shop", "private": true}',
  'vitest.config.ts': '',
  'packages/api/package.json': '\uFEFF{"name": "@shop/api", "description": "Serves orders."}',
  'packages/api/src/index.ts': "import 'express';\n// import '@shop/web';\nimport { query } from '@shop/db/query';\n",
  'packages/api/test/api.test.ts': "import '@shop/web';",
  'packages/db/package.json': '{"name": "@shop/db"}',
  'packages/db/README.md':
    '# db\r\n\r\n[![CI](a.svg)](b)\r\n\r\nKeeps [orders](x) in `SQLite`. It is fast.\r\n\r\n## Use\r\n',
  'packages/db/src/query.ts': 'export const query = 1;\n',
  'packages/web/package.json': '{"name": "@shop/web"}',
  'packages/web/README.md': '# web\n\n## Install\n\nRun the installer first.\n',
  'packages/web/index.js': 'export {};\n',
};

it('makes nodes of packages, edges of real imports, and purposes only of what the repository says', async () => {
  expect(await draft(MONOREPO)).toEqual({
    nodes: ['@shop/api: Serves orders.', '@shop/db: Keeps orders in SQLite.', '@shop/web'],
    edges: ['shop-api > shop-db'],
  });
});

it.each<[string, Files]>([
  ['TypeScript', { 'src/api/a.ts': "import { b } from '../db/b.js';", 'src/db/b.ts': 'export const b = 1;' }],
  [
    'Python',
    { 'shop/__init__.py': '', 'shop/api/a.py': 'import json\nfrom shop.db import b', 'shop/db/__init__.py': 'b = 1' },
  ],
  ['Python, relative', { 'shop/__init__.py': '', 'shop/api/a.py': 'from ..db.b import c', 'shop/db/b.py': 'c = 1' }],
  [
    'Rust',
    {
      'Cargo.toml': '[package]\nname = "shop"',
      'src/api/mod.rs': 'use crate::{db::Row};',
      'src/db/mod.rs': 'pub struct Row;',
    },
  ],
  [
    'Go',
    {
      'go.mod': 'module example.com/shop',
      'api/a.go': 'package api\nimport (\n"fmt"\n\n"example.com/shop/db"\n)',
      'db/b.go': 'package db',
    },
  ],
  [
    'Java',
    {
      'src/main/java/com/example/api/A.java': 'package com.example.api;\nimport static com.example.db.B.c;',
      'src/main/java/com/example/db/B.java': 'package com.example.db;',
    },
  ],
  ['C#', { 'api/A.cs': 'using Shop.Data;\nnamespace Shop.Api;', 'db/B.cs': 'using System;\nnamespace Shop.Data;' }],
  ['C', { 'src/api/a.c': '#include <time.h>\n#include "db/b.h"', 'src/db/b.h': '#include <stdio.h>' }],
  ['Ruby', { 'lib/api/a.rb': "require 'db/b'", 'lib/db/b.rb': "require 'json'" }],
  [
    'PHP',
    { 'src/api/A.php': '<?php\nnamespace Shop\\Api;\nuse Shop\\Db\\B;', 'src/db/B.php': '<?php\nnamespace Shop\\Db;' },
  ],
])(
  'follows the imports between folders in %s',
  async (_, files) => {
    expect((await draft(files)).edges).toEqual(['api > db']);
  },
  30_000,
);

it('makes nodes of the files of a flat package, which stay fresh through an everyday edit', async () => {
  const app = '"""Runs the shop."""\nfrom . import cart\n\nclass App:\n    port = 1\n';
  const files = {
    'pyproject.toml': '[project]\nname = "shop"\ndescription = "A shop."',
    'src/shop/__init__.py': '',
    'src/shop/app.py': app,
    'src/shop/cart.py': 'def total():\n    return 1\n',
  };
  expect(await draft(files)).toEqual({
    nodes: ['app.py: Runs the shop.', 'cart.py', 'shop: A shop.'],
    edges: ['app.py > cart.py'],
  });
  const root = makeFolder(files);
  await createMap(root, await draftMap(root));
  const freshness = async () =>
    (await new Anchors(root).resolve({ revision: 0, ...(await readMap(root)) })).churn?.graph_freshness;
  writeFiles(root, { 'src/shop/app.py': `${app}    host = 2\n`, 'src/shop/new.py': '' });
  expect(await freshness()).toBe('fresh');
  writeFiles(root, { 'src/shop/app.py': app.replace('from . import cart\n', '') });
  expect(await freshness()).toBe('stale');
});

it('stays readable however many folders import each other', async () => {
  const imports = Array.from({ length: 70 }, (_, index) => `import '../m${index}/index.js';\n`);
  const { nodes, edges } = await draft(
    Object.fromEntries(imports.map((_, index) => [`m${index}/index.js`, imports.join('')])),
  );
  expect([nodes.length, edges.length]).toEqual([48, 48 * 3]);
});

it('drafts an empty map where there is no code, and goes past a broken manifest', async () => {
  expect(await draftMap(makeFolder({ 'notes.txt': 'Hello' }))).toEqual({});
  expect((await draft({ ...MONOREPO, 'packages/web/package.json': '{' })).nodes).toContain('packages/web');
});
