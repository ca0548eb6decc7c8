const STOP_WORDS = new Set(
  `a about after again also am an and any are as at be because been being between both but by can could did do does
  doing done each for from had has have having he here how i if in into is it its just like may me might more most must
  my no not of on only or other our over s should so some such t than that the their them then there these they this
  those through to too under us use used uses using very via was we were what when where whether which while who why
  will with would you your`.split(/\s+/),
);

/** English words that say nothing about code. They are indexed all the same, since `is` or `each` may be a symbol. */
export const isStopWord = (word: string): boolean => STOP_WORDS.has(word.toLowerCase());
