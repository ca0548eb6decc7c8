import { hash } from 'node:crypto';
import { loopWarningFragment } from '@epiphany/context';
import { type Callbacks, clip, messageOf } from '@epiphany/protocol';

/** How often one call may give the same result, while no call gives a new one. */
const SAME_CALLS = { warn: 5, stop: 15 };
/** How many compactions in a row may follow a stretch that only brought back what had been dropped. */
const SAME_STRETCHES = { warn: 2, stop: 5 };
/** A stretch with no new edit, and less than this share of new output, only brought things back. */
const NEW_SHARE = 0.1;
/** A command that sleeps is waiting for something outside, so this many of its repeats count as one. */
const SLEEPS_PER_REPEAT = 10;

/** Notices a turn that goes in circles: warns the model, and if it goes on, fails the turn. */
export function noticeRepeats({ inputs, warn }: { inputs: () => number; warn: (message: string) => void }): Callbacks {
  /** For each call with its result, the last stretch between compactions in which it was made. */
  const made = new Map<string, number>();
  /** Those made since the last new one. */
  const repeats = new Map<string, { name: string; times: number; weight: number }>();
  let stretch = { index: 0, size: 0, newSize: 0, edited: false };
  let sameStretches = 0;
  let warned = { calls: false, stretches: false };
  let heard = inputs();

  function judge(kind: keyof typeof warned, count: number, limits: typeof SAME_CALLS, what: string) {
    const wasWarned = warned[kind];
    warned[kind] = count >= limits.warn;
    if (wasWarned && count >= limits.stop)
      throw new Error(
        `Stopped a loop. ${what} The model was warned, and went on. Tell it how to go on, or try another.`,
      );
    if (wasWarned || !warned[kind]) return [];
    warn(`${what} The model has been warned.`);
    return [loopWarningFragment(what)];
  }

  return {
    afterTool({ name, input, effect }, outcome) {
      // A long build is silent for many waits.
      if (effect?.type === 'attend' && !effect.typed) return undefined;
      const output = outcome.ok ? outcome.result.output : messageOf(outcome.error);
      const key = hash('sha256', JSON.stringify([name, input, output]));
      const last = made.get(key);
      made.set(key, stretch.index);
      if (last !== stretch.index) stretch.size += output.length;
      if (last === undefined) {
        repeats.clear();
        warned.calls = false;
        stretch.newSize += output.length;
        stretch.edited ||= effect?.type === 'edit' && outcome.ok;
      }
      const sleeps = effect?.type === 'command' && /\bsleep\s+[1-9]/.test(effect.run.command);
      const times = (repeats.get(key)?.times ?? 0) + 1;
      repeats.set(key, { name, times, weight: sleeps ? times / SLEEPS_PER_REPEAT : times });
      return undefined;
    },
    async beforeCompaction() {
      const { index, size, newSize, edited } = stretch;
      if (size > 0) sameStretches = !edited && newSize < size * NEW_SHARE ? sameStretches + 1 : 0;
      stretch = { index: index + 1, size: 0, newSize: 0, edited: false };
    },
    context() {
      // The user has spoken, and may have asked for just this.
      if (heard !== inputs()) {
        [heard, sameStretches, warned] = [inputs(), 0, { calls: false, stretches: false }];
        repeats.clear();
      }
      const most = [...repeats.values()].reduce((a, b) => (b.weight > a.weight ? b : a), {
        name: '',
        times: 0,
        weight: 0,
      });
      const sameCall = `The same call of ${JSON.stringify(clip(most.name, 64))} gave the same result ${most.times} times, with nothing new in between.`;
      const sameReads = `The same things were read again after each of ${sameStretches} compactions, and filled the context each time.`;
      return {
        news: [
          ...judge('calls', most.weight, SAME_CALLS, sameCall),
          ...judge('stretches', sameStretches, SAME_STRETCHES, sameReads),
        ],
      };
    },
  };
}
