import { expect, test } from 'vitest';
import { DraftStore, SENDING } from '../src/data/draft-store.js';

/** Two tabs of one browser, each of which hears of the other's writes to the storage. */
function twoTabs(): DraftStore[] {
  const tabs: DraftStore[] = [1, 0].map((other) => {
    const setItem = (key, newValue) => tabs[other].hear({ key, newValue });
    return new DraftStore({ setItem });
  });
  return tabs;
}

test('two tabs share one draft, so that neither writes over the other, nor offers what was sent', () => {
  const [one, two] = twoTabs();
  one.set('t message', 'Half');
  two.set('t message', `${two.get('t message')} a thought`);
  expect(one.get('t message')).toBe('Half a thought');
  one.set('t message', '');
  expect(two.get('t message')).toBe('');
});

test("a message that is on its way stays its own tab's business", () => {
  const [one, two] = twoTabs();
  one.set(`t${SENDING}1`, 'Hello');
  expect([one.under(`t${SENDING}`), two.under(`t${SENDING}`)]).toEqual([['1'], []]);
});
