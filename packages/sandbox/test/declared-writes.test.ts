import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { declaredWrites } from '../src/index.js';

const files = { 'a.txt': '', 'b c.txt': '', 'src/x.py': '', 'src/y.js': '', 'tests/t.py': '', '.git/HEAD': '' };
const CHANGES = { '+': 'added', '~': 'modified', '-': 'deleted', '%': 'mode' };

// Each row: a command, the changes that it accounts for, and those that it does not.
test.each([
  ['echo hi > a.txt 2>> log; cat < in', ['~a.txt', '+log'], ['~in']],
  ["cat > 'b c.txt' <<'EOF'\nrm a.txt > other\nEOF", ['~b c.txt'], ['-a.txt', '+other']],
  ['cat <<EOF > new.txt\nhi\nEOF', ['+new.txt'], []],
  ['pytest tests/ -q; cat a.txt; sed s/a/b/ a.txt; ls >&2', [], ['~tests/t.py', '~a.txt', '+2']],
  ['sed -i.bak -e s/a/b/ a.txt src/*.py', ['~a.txt', '+a.txt.bak', '~src/x.py'], ['~src/y.js', '+src/new.py']],
  ["sed -Ei '' 's/a/b/' a.txt; perl -pi -e 's/a/b/' tests/t.py", ['~a.txt', '~tests/t.py'], []],
  ['rm -rf src && npm test', ['-src/x.py'], ['+src/new.py', '~src/x.py', '-a.txt']],
  ['mv a.txt src; mv tests spec', ['-a.txt', '+src/a.txt', '-tests/t.py'], ['~src/x.py', '+spec/new.py']],
  ['false && rm a.txt; true || rm -r src; if false; then : > p; else : > q; fi', ['+q'], ['-a.txt', '-src/x.py', '+p']],
  ['test -e n || rm a.txt; exit 0; rm -r src', ['-a.txt'], ['-src/x.py']],
  ['cp -r src/. tests; cp a.txt .env', ['+tests/x.py', '~.env'], ['~tests/t.py', '~a.txt']],
  ['cd src && touch n; (cd ../tests; rm t.py); echo > m', ['+src/n', '-tests/t.py', '+src/m'], ['+n', '+tests/m']],
  ['cd "$(mktemp -d)" && rm a.txt; rm $UNKNOWN', [], ['-a.txt']],
  ['d=src; for f in *.txt "$d"/{p,q}; do echo > "${f}"; done', ['~a.txt', '~b c.txt', '+src/q'], ['+new.txt']],
  ['npx -y prettier@3 --write src', ['~src/y.js'], ['+src/new.js', '~src/x.py', '~a.js']],
  ['prettier --check src; black --check .; cargo fmt -- --check', [], ['~src/y.js', '~src/x.py', '~a.rs']],
  [
    'uv run ruff format && gofmt -w ./... && eslint --fix "src/**/*.js"',
    ['~tests/t.py', '~m.go', '~src/y.js'],
    ['~a.txt'],
  ],
  ['X=1 timeout 5 python3 -m black src', ['~src/x.py'], ['~tests/t.py']],
  [
    "find src -name '*.py' -exec sed -i s/a/b/ {} +; find . -name '*.o' -delete",
    ['~src/x.py', '-src/a.o'],
    ['~src/y.js', '-a.txt'],
  ],
  ["find . -name '*.py' -exec grep a {} \\; ; find . -newer a.txt -delete", [], ['~src/x.py', '-a.txt']],
  ['gzip a.txt; gzip -k src/x.py; tar czf t.tgz src', ['-a.txt', '+a.txt.gz', '+src/x.py.gz', '+t.tgz'], ['-src/x.py']],
  ['chmod +x a.txt; touch src/x.py', ['%a.txt'], ['~a.txt', '~src/x.py']],
  ['git -C src clean -fdx; git restore a.txt', ['-src/junk', '~a.txt'], ['-junk', '~src/x.py']],
  ['git clean -n; git status; git add .; git commit -m a.txt', [], ['-junk', '~a.txt']],
  ['bash -lc "cd src; rm x.py"', ['-src/x.py'], []],
  ['npm install left-pad; npm test', ['~package.json', '+package-lock.json'], ['~src/y.js']],
  ['git apply <<EOF\n--- a/a.txt\n+++ b/a.txt\nEOF', ['~a.txt'], []],
  ['echo > link; echo > linked/n', ['~a.txt', '+src/n'], []],
  ['rm link', ['-link'], ['-a.txt']],
])('%j', async (script, covered, notCovered) => {
  const cwd = makeFolder(files);
  symlinkSync('a.txt', join(cwd, 'link'));
  symlinkSync('src', join(cwd, 'linked'));
  const writes = await declaredWrites(script, cwd);
  const covers = (change) => writes.covers(join(cwd, change.slice(1)), CHANGES[change[0]], { isAsInIndex: true });
  expect([...covered, ...notCovered].filter(covers)).toEqual(covered);
});
