import { describe, expect, it } from 'vitest';
import { patchInShellCommand } from '../src/index.js';
import { parsePatch, patchEffects } from '../src/parse.js';
import { patch } from './patching.js';

const CLEAN = patch('*** Add File: a', '+a', '*** Update File: b', '*** Move to: c', '-b', '*** Delete File: d');

describe('the parser', () => {
  it('lists paths as written', () => {
    expect(patchEffects(CLEAN).map(({ path }) => path)).toEqual(['a', 'b', 'c', 'd']);
  });

  it.each([
    ['CRLF', `${CLEAN}\n`.replaceAll('\n', '\r\n')],
    ['a BOM', `\ufeff${CLEAN}`],
    ['empty lines around files', `\n${CLEAN.replace(/\n(?=\*\*\* [ADUE])/g, '\n\n')}\n\n`],
    ['markers padded with a space', CLEAN.replace(/^\*.*/gm, ' $& ')],
    ['one padded marker', CLEAN.replace('*** Delete', '  *** Delete')],
  ])('reads a patch with %s as a clean one', (_, text) => {
    expect(parsePatch(text)).toEqual(parsePatch(CLEAN));
  });

  it.each([
    ['', 'The patch is empty'],
    [patch(), 'The patch is empty'],
    ['--- a/x\n+++ b/x', 'Line 1 of the patch, "--- a/x": a patch starts with'],
    ['*** Begin Patch\n*** Add File: a\n+a', 'If it was cut short'],
    [`${CLEAN}\n${CLEAN}`, 'put all files between one'],
    [patch('*** Rename File: a'), 'expected "*** Add File: <path>"'],
    [patch('*** Update File: a', '-a', '*** Copy to: b'), 'this marker is not known'],
    [patch('*** Update File: a'), 'the update has no hunk'],
    [patch('*** Update File: a', '@@'), 'the update has no hunk'],
    [patch('*** Update File: a', '@@ f'), 'the hunk has no lines'],
    [patch('*** Update File: a', '@@', 'bare'), 'Line 4 of the patch, "bare": each line of a hunk starts with'],
    [patch('*** Update File: a', '-a', '*** Move to: b'), 'belongs right after'],
    [patch('*** Add File: a', '+a', '', '+b'), 'even an empty one'],
    [patch('*** Delete File: a', '-a'), 'takes no lines'],
    [patch('*** Add File: '), 'the path is missing'],
    [patch('*** Add File: a/'), 'that is a folder'],
    [patch('*** Add File: a\x1b[2J'), 'a\\u001b[2J": a path cannot hold control characters'],
    [patch('*** Add File: a', `+${'x'.repeat(8 * 1024 * 1024)}`), 'limit of 8 MiB'],
    [patch(...Array(2001).fill('*** Delete File: a')), 'the limit is 2000'],
  ])('says what is wrong with a malformed patch (%#)', (text, message) => {
    expect(() => parsePatch(text)).toThrow(message);
  });
});

describe('a patch in a shell command', () => {
  it.each([
    [`apply_patch <<'EOF'\n${CLEAN}\nEOF\n`, undefined],
    [`applypatch << "END"\r\n${CLEAN}\r\nEND`, undefined],
    [`apply_patch <<-EOF\n${CLEAN.replace(/^/gm, '\t')}\n\tEOF`, undefined],
    [`cd src/应用 && apply_patch <<EOF\n${CLEAN}\nEOF`, 'src/应用'],
    [`cd 'my app' && apply_patch <<EOF\n${CLEAN}\nEOF`, 'my app'],
    [`cd "my app" &&\napply_patch <<EOF\n${CLEAN}\nEOF`, 'my app'],
  ])('is found in a here-document (%#)', (script, workdir) => {
    expect(patchInShellCommand(script)).toEqual({ patch: CLEAN, workdir });
  });

  it.each([
    `cat <<EOF\n${CLEAN}\nEOF`,
    `make && apply_patch <<EOF\n${CLEAN}\nEOF`,
    `apply_patch <<EOF && make\n${CLEAN}\nEOF`,
    `apply_patch <<EOF\n${CLEAN}\nEOF\nmake\nEOF`,
    `apply_patch <<EOF\n${CLEAN}`,
    `cd "$HOME" && apply_patch <<EOF\n${CLEAN}\nEOF`,
    `cd ~ && apply_patch <<EOF\n${CLEAN}\nEOF`,
  ])('is not found in a script that does anything else (%#)', (script) => {
    expect(patchInShellCommand(script)).toBeUndefined();
  });
});
