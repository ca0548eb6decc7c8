const FIRST_NOTICE_SECONDS = 15;
const LONGEST_STEP_SECONDS = 60;
/** A response that ends within this time after a silence needs no other word that the silence is over. */
const ALL_CLEAR_MS = 1000;

/**
 * Tells how long a server has been silent: after 15, 30 and 60 seconds, and then every minute. Once it goes on, tells 0,
 * since clients see nothing of a call's arguments or of a summary as they stream.
 */
export function watchSilence(tell: (seconds: number) => void): { heard: () => void; stop: () => void } {
  let silentFor = 0;
  let allClear: NodeJS.Timeout | undefined;
  let timer = wait(FIRST_NOTICE_SECONDS);

  function wait(seconds: number): NodeJS.Timeout {
    return setTimeout(() => {
      silentFor += seconds;
      timer = wait(Math.min(silentFor, LONGEST_STEP_SECONDS));
      tell(silentFor);
    }, seconds * 1000);
  }

  return {
    heard() {
      if (silentFor === 0) return void timer.refresh();
      clearTimeout(timer);
      silentFor = 0;
      allClear = setTimeout(tell, ALL_CLEAR_MS, 0);
      timer = wait(FIRST_NOTICE_SECONDS);
    },
    stop() {
      clearTimeout(timer);
      clearTimeout(allClear);
    },
  };
}
