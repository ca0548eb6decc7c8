import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { makeFolder, makeRepository } from '@epiphany/test-kit';
import { describe, expect, test } from 'vitest';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const read = (...path) => readFileSync(join(root, ...path), 'utf8');
const json = (...path) => JSON.parse(read(...path));
const packages = readdirSync(join(root, 'packages'));
const manifestOf = (name) => json('packages', name, 'package.json');

describe('layers', () => {
  const siblingsOf = (name) => {
    const { dependencies, devDependencies } = manifestOf(name);
    return packages.filter((other) => `@epiphany/${other}` in { ...dependencies, ...devDependencies });
  };

  test('every package is in one layer, since one with no tag would escape the rules', () => {
    for (const name of packages)
      expect(json('packages', name, 'turbo.json').tags, name).toEqual([expect.stringMatching(/^layer-\d$/)]);
  });

  test('core knows nothing of the wire, and the page nothing but the wire', () => {
    expect(siblingsOf('core')).not.toContain('app-server-protocol');
    for (const client of ['web', 'acp-server']) expect(siblingsOf(client)).toEqual(['app-server-protocol', 'protocol']);
  });

  test('reading a rollout installs no PTY, grammar or MCP client', () => {
    const installedWith = (name) => {
      const { dependencies, optionalDependencies, peerDependencies } = manifestOf(name);
      return Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies }).flatMap((id) =>
        id.startsWith('@epiphany/') ? installedWith(id.slice('@epiphany/'.length)) : id,
      );
    };
    for (const heavy of [/pty/, /tree-sitter/, /modelcontextprotocol/]) {
      expect(installedWith('core')).toContainEqual(expect.stringMatching(heavy));
      expect(installedWith('rollout').filter((id) => heavy.test(id))).toEqual([]);
    }
  });

  test('the linter fails an import cycle of types alone', () => {
    const a = "import type { B } from './b.js';\nexport type A = { b: B };\n";
    const lint = (b) => {
      const cwd = makeFolder({ '.oxlintrc.json': read('.oxlintrc.json'), 'a.ts': a, 'b.ts': b });
      return spawnSync(join(root, 'node_modules/.bin/oxlint'), ['--deny-warnings', '.'], { cwd, encoding: 'utf8' });
    };
    expect(lint('export type B = { a: string };\n').status).toBe(0);
    expect(lint("import type { A } from './a.js';\nexport type B = { a: A };\n")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('no-cycle'),
    });
  });

  /** The project's own rules, on two packages of which the first imports the second. */
  function checkBoundaries(importer, imported, declared) {
    const repository = makeRepository({
      'package.json': JSON.stringify({ name: 'trial', packageManager: json('package.json').packageManager }),
      'pnpm-workspace.yaml': 'packages:\n  - packages/*\n',
      'pnpm-lock.yaml': "lockfileVersion: '9.0'\n",
      'turbo.json': read('turbo.json'),
      'packages/a/package.json': JSON.stringify({ name: 'a', dependencies: declared ? { b: 'workspace:^' } : {} }),
      'packages/a/turbo.json': JSON.stringify({ extends: ['//'], tags: [importer] }),
      'packages/a/index.ts': "import 'b';\n",
      'packages/b/package.json': JSON.stringify({ name: 'b' }),
      'packages/b/turbo.json': JSON.stringify({ extends: ['//'], tags: [imported] }),
    });
    const env = { PATH: process.env.PATH, TURBO_TELEMETRY_DISABLED: '1' };
    return spawnSync(join(root, 'node_modules/.bin/turbo'), ['boundaries'], { cwd: repository, env }).status;
  }

  test('the linter passes a downward import, and fails one that goes up, sideways or undeclared', () => {
    expect(checkBoundaries('layer-3', 'layer-2', true)).toBe(0);
    expect(checkBoundaries('layer-2', 'layer-3', true)).toBe(1);
    expect(checkBoundaries('layer-2', 'layer-2', true)).toBe(1);
    expect(checkBoundaries('layer-3', 'layer-2', false)).toBe(1);
  });
});

describe('releases', () => {
  // A name that leaves this snapshot breaks the programs that use it.
  test('each package exports the names that it has promised', async () => {
    const lines = packages.flatMap((name) => {
      if (!existsSync(join(root, 'packages', name, 'src/index.ts'))) return [];
      const entry = read('packages', name, 'src/index.ts');
      expect(entry, name).not.toMatch(/export (type )?\*/);
      const listed = [...entry.matchAll(/export (type )?\{(.*?)\}/gs)].flatMap(([, types = '', names]) =>
        names.split(',').flatMap((one) => (one.trim() ? `${types}${one.trim().replace(/\w+ as /, '')}` : [])),
      );
      const declared = [...entry.matchAll(/export (?:async )?(?:const|function|class|interface|type) (\w+)/g)].map(
        ([, one]) => one,
      );
      return [...listed, ...declared].sort((a, b) => (a < b ? -1 : 1)).map((one) => `@epiphany/${name}: ${one}\n`);
    });
    await expect(lines.join('')).toMatchFileSnapshot('__snapshots__/exports.txt');
  });

  test('the install from git has the same bins and native packages as the CLI', () => {
    const [top, cli] = [json('package.json'), manifestOf('cli')];
    expect(top.dependencies).toEqual(cli.dependencies);
    expect(Object.keys(top.bin)).toEqual(Object.keys(cli.bin));
    expect(JSON.stringify(top)).not.toMatch(/"(catalog|workspace):/);
  });

  test('the workflow has a job for each package', () => {
    const listed = /package:\n((?: +- .*\n)+)/.exec(read('.github/workflows/ci.yml'))[1];
    expect(listed.match(/[a-z][\w-]*/g)).toEqual(packages);
  });
});
