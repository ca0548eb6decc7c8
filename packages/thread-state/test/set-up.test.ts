import { makeFolder } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { editedSetUp } from '../src/checks/set-up.js';

const scripts = { pretest: 'sh tools/prepare', test: 'node test/index.js && npm run more', more: 'node run.js; npm t' };
const files = ['tools/prepare', 'run.js', 'test/index.js', 'src/index.js', 'src/run.js', 'pytest.py', 'app/Makefile'];

test.each([
  ['npm test', ['tools/prepare', 'run.js']],
  ['cd src && node --enable-source-maps ./run.js', ['src/run.js']],
  ['python3 -m pytest -q', ['pytest.py']],
  ['pytest -m slow', []],
  ['cd app && make check', ['app/Makefile']],
])('what %j runs is found where it runs, and tests are no set-up', async (command, edited) => {
  const folder = makeFolder({ 'package.json': JSON.stringify({ scripts }) });
  expect(await editedSetUp(folder, files, [{ command, folder }], undefined)).toEqual(edited);
});
