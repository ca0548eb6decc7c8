import { type RefObject, useEffect, useLayoutEffect } from 'react';

/** Keeps how far the results of one query are scrolled, for when they show again. Those of another start at the top. */
export function usePlace(frame: RefObject<HTMLElement | null>, key: string, answered: string | undefined): void {
  useLayoutEffect(() => {
    if (answered === undefined) return;
    const [query, top]: [string?, number?] = JSON.parse(sessionStorage.getItem(key) ?? '[]');
    frame.current?.scrollTo({ top: query === answered ? top : 0 });
    if (query !== answered) sessionStorage.removeItem(key);
  }, [frame, key, answered]);
  useEffect(() => {
    const box = frame.current;
    if (!box || answered === undefined) return undefined;
    const note = (): void => sessionStorage.setItem(key, JSON.stringify([answered, box.scrollTop]));
    box.addEventListener('scroll', note);
    return () => box.removeEventListener('scroll', note);
  }, [frame, key, answered]);
}
