import { makeFolder } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { projectCommands } from '../src/index.js';

const scripts = JSON.stringify({ scripts: { test: 'vitest', build: 'tsc' } });

test.each([
  [
    { 'package.json': `\ufeff${scripts}`, 'pnpm-lock.yaml': '' },
    { test: 'pnpm test', build: 'pnpm run build' },
  ],
  [{ 'package.json': '{"scripts":{"test":"echo \\"Error: no test specified\\" && exit 1"}}' }, {}],
  [
    { 'pyproject.toml': '[tool.pytest]\r\n[tool.ruff]\r\n', 'uv.lock': '' },
    { test: 'uv run pytest', lint: 'uv run ruff check' },
  ],
  [
    { 'go.mod': '', Makefile: 'test:\n\tgo test -race\nlint := x\n' },
    { test: 'make test', lint: 'go vet ./...', build: 'go build ./...' },
  ],
  [
    { 'package.json': '{', 'mix.exs': '' },
    { test: 'mix test', build: 'mix compile' },
  ],
  [
    { 'package.json': scripts, '.epiphany/map.json': '{"commands":{"test":"./t"}}' },
    { test: './t', build: 'npm run build' },
  ],
])("a project's commands come from its map and its manifests (%#)", (files, commands) => {
  expect(projectCommands(makeFolder(files))).toEqual(commands);
});
