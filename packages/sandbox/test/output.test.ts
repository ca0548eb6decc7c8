import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { OutputBuffer } from '../src/output.js';
import { TrailerReader } from '../src/process/trailer.js';

describe('kept output', () => {
  it('is whole if it fits, and otherwise its start and end with a count of the rest', () => {
    const piece = fc.tuple(fc.string({ unit: 'binary' }), fc.constantFrom(1, 1, 7, 30_000));
    const limit = fc.constantFrom(64, 65, 66, 67, 1000, 3_000_000, Infinity);
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 8 }), limit, (pieces, maxBytes) => {
        const buffer = new OutputBuffer();
        const texts = pieces.map(([text, times]) => text.repeat(times));
        for (const text of texts) buffer.push(Buffer.from(text));
        const [all, taken] = [texts.join(''), buffer.take(maxBytes)];
        const [, head = taken, cut = 0, tail = ''] =
          taken.match(/^(.*)\n\[\.\.\. (\d+) bytes cut \.\.\.\]\n(.*)$/s) ?? [];
        expect(all.startsWith(head) && all.endsWith(tail) && taken.isWellFormed()).toBe(true);
        // Characters broken where the middle was dropped count as U+FFFD.
        const miscounted = Buffer.byteLength(head + tail) + Number(cut) - Buffer.byteLength(all);
        expect(Math.abs(miscounted)).toBeLessThanOrEqual(Buffer.byteLength(all) > 2 * 1024 * 1024 ? 8 : 0);
        expect(Buffer.byteLength(taken)).toBeLessThanOrEqual(maxBytes);
        if (Buffer.byteLength(all) <= Math.min(maxBytes, 2 * 1024 * 1024)) expect(cut).toBe(0);
        expect(buffer.take(maxBytes)).toBe('');
      }),
      { seed: 1, numRuns: 80 },
    );
  });

  it('holds back half a character for the next take, and keeps binary output within the limit', () => {
    const buffer = new OutputBuffer();
    buffer.push(Buffer.from('a🙂').subarray(0, 3));
    expect(buffer.take(100)).toBe('a');
    buffer.push(Buffer.from('a🙂').subarray(3));
    expect(buffer.take(100)).toBe('🙂');
    buffer.push(Buffer.alloc(100, 0xff));
    expect(Buffer.byteLength(buffer.take(100))).toBeLessThanOrEqual(100);
  });

  it('is cut on a code point even where there is no room for a note', () => {
    const buffer = new OutputBuffer();
    buffer.push(Buffer.from('🙂🙂🙂'));
    expect(buffer.take(7)).toBe('🙂');
  });
});

describe('the trailer', () => {
  it('is found however the stream is divided, and no other byte is lost', () => {
    const piece = fc.constantFrom([0xff], [0xf0, 0x9f], [0x30], [0x0a], [...Buffer.from('🙂')]);
    fc.assert(
      fc.property(fc.array(piece), fc.integer({ min: 1, max: 24 }), (pieces, size) => {
        let seen = '';
        const reader = new TrailerReader(
          (bytes) => (seen += bytes.toString('hex')),
          (code) => (seen += `exit ${code}`),
        );
        const output = Buffer.from(pieces.flat());
        const stream = Buffer.concat([output, execFileSync('/bin/sh', ['-c', `code=1; ${reader.print}`])]);
        for (let at = 0; at < stream.length; at += size) reader.push(stream.subarray(at, at + size));
        expect(seen).toBe(`${output.toString('hex')}exit 1`);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});
