import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Screen } from '../src/screen.js';

function shown(text: string, size = 65_536): string {
  const final: Buffer[] = [];
  const screen = new Screen((bytes) => final.push(bytes));
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += size) screen.push(bytes.subarray(at, at + size));
  screen.flush();
  return Buffer.concat(final).toString();
}

describe('the screen', () => {
  it.each([
    ['10%\r20%\r100%\ndone\n', '100%\ndone\n'],
    ['Loading...\rOK', 'OKading...'],
    ['Loading...\r\x1b[KOK\n', 'OK\n'],
    ['Loading...\x1b[2K\x1b[1GOK\n', 'OK\n'],
    ['wait |\b/\b-\b✓\n', 'wait ✓\n'],
    ['a 1%\nb 1%\n\x1b[2Aa 9%\nb 9%\nend', 'a 9%\nb 9%\nend'],
    ['kept\none\ntwo\n\x1b[2F\x1b[Jnew\n', 'kept\nnew\n'],
    ['\x1b[?25l\x1b[1;31m错误\x1b(B\x1b[m \x1b]8;;file:///a\x1b\\a\x1b]8;;\x07\n', '错误 a\n'],
    ['error\n\x1b[2J\x1b[Hnext\n', 'error\nnext\n'],
    ['a\r\n\tb\r\r\n', 'a\r\n\tb\r\n'],
  ])('shows %j as %j, however it is divided', (text, expected) => {
    for (const size of [1, 2, 3, 1000]) expect(shown(text, size)).toBe(expected);
  });

  it('keeps a warning among more frames than the output could hold', () => {
    const frames = Array.from({ length: 100_000 }, (_, n) => `\rDownloading ${n} of 100000`).join('');
    const last = 'Downloading 99999 of 100000';
    expect(shown(`${frames}\nwarning: deprecated\n${frames}\n`)).toBe(`${last}\nwarning: deprecated\n${last}\n`);
  });

  it('leaves plain text as it is', () => {
    const piece = fc.tuple(fc.constantFrom('a', '🙂', '\n', 'line\r\n', 'é\t\n'), fc.constantFrom(1, 3, 20_000));
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 6 }), fc.constantFrom(999, 30_001), (pieces, size) => {
        const text = pieces.map(([part, times]) => part.repeat(times)).join('');
        return shown(text, size) === text;
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});
