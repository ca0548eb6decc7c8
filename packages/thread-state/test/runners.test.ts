import { makeFolder } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { isUsualCheck, runsAllTests } from '../src/checks/runners.js';

const scripts = { test: 'x', 'lint:css': 'x', 'lint:fix': 'x', unit: 'vitest run', start: 'node .', 'test:watch': 'x' };
const among = (commands) => {
  const folder = makeFolder({ 'package.json': `\uFEFF${JSON.stringify({ scripts })}` });
  return commands.filter((command) => isUsualCheck(command.split(' '), folder));
};

test('tests, linters, type checks and builds are checks', () => {
  const commands = `npm test, npm t, npm run lint:css, yarn unit, pnpm --filter a run build, pnpm -r test, pnpm vitest run,
    pnpm exec tsc, npx -y jest a.js, ./node_modules/.bin/eslint ., node --test, A=1 python3 -m pytest -x, uv run ruff check,
    cargo +nightly clippy, go test ./..., make, make -j 4 check, ./gradlew :app:test, bundle exec rspec, ./scripts/test.sh`;
  expect(among(commands.split(/,\s+/))).toEqual(commands.split(/,\s+/));
});

test('what installs, serves, mends or merely mentions them is not', () => {
  const commands = `npm ci, npm install jest, npm start, npm run build, npm run lint:fix, npm run test:watch, pnpm add vitest,
    npx tsc --version, jest -u, eslint --fix ., pytest --collect-only, make clean, make -n test, echo npm test, cat test.sh,
    test -f a, cargo run, ruff format, node test.js`;
  expect(among(commands.split(/,\s+/))).toEqual([]);
});

test.each([
  [true, 'npm test, cd app && pytest -q, python -m pytest tests/, go test ./..., cargo test --all, npx vitest --run'],
  [
    false,
    'pytest -k a, pytest tests/a.py, go test -run A ./..., npm test -- a, npx tsc, npm test || true, npm test; ls, git stash && npm test && git stash pop',
  ],
])('whether a pass is one of all the tests: %s', async (isWhole, commands) => {
  const folder = makeFolder({ 'package.json': JSON.stringify({ scripts }) });
  for (const command of commands.split(', '))
    expect([command, await runsAllTests(command, folder)]).toEqual([command, isWhole]);
});
