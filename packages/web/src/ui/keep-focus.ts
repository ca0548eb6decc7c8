/** When the element that has the focus goes, or is hidden or disabled, what held it gets the focus, and not the body. */
export function keepFocus(): void {
  let holders: HTMLElement[] = [];
  addEventListener('focusin', ({ target }) => {
    holders = [];
    for (let at = target instanceof HTMLElement ? target : null; at && at !== document.body; at = at.parentElement)
      holders.push(at);
  });
  const isUsable = (element: HTMLElement): boolean => element.checkVisibility() && !element.matches(':disabled');
  const mend = (): void => {
    const [last] = holders;
    const { activeElement: active, body } = document;
    if (!last || (active !== body && active !== last) || isUsable(last)) return;
    const heir = holders.find(isUsable);
    if (heir && !heir.hasAttribute('tabindex') && heir.tabIndex < 0) {
      heir.tabIndex = -1;
      heir.dataset.heir = '';
    }
    heir?.focus({ preventScroll: true });
  };
  const watched = { subtree: true, childList: true, attributeFilter: ['disabled', 'hidden', 'open'] };
  new MutationObserver(mend).observe(document.body, watched);
}
