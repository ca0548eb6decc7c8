import { type KeyboardEvent, type SyntheticEvent, useEffect, useEffectEvent } from 'react';

/** For a container's `onKeyDown`: Up and Down move the focus through the elements marked `data-stop`. */
export function moveWithArrows(event: KeyboardEvent<HTMLElement>): HTMLElement | undefined {
  const step = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
  if (step === 0) return undefined;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-stop]')];
  const next = stops[stops.findIndex((stop) => stop.contains(document.activeElement)) + step];
  if (next) event.preventDefault();
  next?.focus();
  return next;
}

/** For a textarea's `onKeyDown`: Enter submits its form, unless Shift is down or an input method is composing. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

/** An `onKeyDown` that takes this key for itself, unless an input method is composing. */
export const onKey =
  (key: 'Enter' | 'Escape', act: () => void) =>
  (event: KeyboardEvent): void => {
    if (event.key !== key || event.nativeEvent.isComposing) return;
    event.preventDefault();
    act();
  };

/** An `onSubmit` that stays on the page. */
export const inPage =
  (act: () => void) =>
  (event: SyntheticEvent): void => {
    event.preventDefault();
    act();
  };

/** Escape, wherever the focus is, unless a dialog or a field has used it. What lies `onTop` has it first. */
export function useEscape(onEscape: () => void, { onTop = false } = {}): void {
  const handle = useEffectEvent(onEscape);
  useEffect(() => {
    const listener = (event: globalThis.KeyboardEvent): void => {
      if (
        event.key !== 'Escape' ||
        event.isComposing ||
        event.defaultPrevented ||
        document.querySelector('dialog[open]')
      )
        return;
      if (onTop) event.stopPropagation();
      handle();
    };
    addEventListener('keydown', listener, onTop);
    return () => removeEventListener('keydown', listener, onTop);
  }, [onTop]);
}
