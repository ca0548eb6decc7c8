import { expect, onTestFinished, test, vi } from 'vitest';
import { watchSilence } from '../src/silence.js';

test('a silence is told as it grows, and its end if the response goes on', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const told = [];
  const { heard, stop } = watchSilence((seconds) => told.push(seconds));
  for (const ms of [14_000, 14_000, 125_000, 2000, 16_000]) {
    vi.advanceTimersByTime(ms);
    heard();
  }
  stop();
  vi.advanceTimersByTime(60_000);
  expect(told).toEqual([15, 30, 60, 120, 0, 15]);
});
