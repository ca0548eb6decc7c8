import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatRoute, parseRoute, views } from '../src/app/route.js';

test('every route survives its address, whatever the text in it', () => {
  const route = fc.record({
    threadId: fc.option(fc.uuid(), { nil: undefined }),
    view: fc.constantFrom(...views),
    params: fc.record({ node: fc.string({ unit: 'grapheme', minLength: 1 }) }),
  });
  fc.assert(
    fc.property(route, (given) => {
      expect(parseRoute(formatRoute(given))).toEqual(given);
    }),
    { seed: 1 },
  );
});

test('the token is no part of a route', () => {
  expect(formatRoute(parseRoute('/threads/t/map?token=secret&node=a'))).toBe('/threads/t/map?node=a');
});

test('a thread that the command line names opens on its map', () => {
  expect(formatRoute(parseRoute('/?token=secret&thread=t-1'))).toBe('/threads/t-1/map');
});

test.each(['/', '/nothing', '/threads/t', '/threads//map'])('%s names no view', (address) => {
  expect(parseRoute(address)).toBeUndefined();
});
