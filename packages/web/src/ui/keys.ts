import { type KeyboardEvent, useEffect, useEffectEvent } from 'react';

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

/** For a field's `onKeyDown`: Enter follows the first link of what it has found. */
export function openFirstOnEnter(event: KeyboardEvent, found: Element | null): void {
  if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
  event.preventDefault();
  found?.querySelector<HTMLElement>('a[data-stop]')?.click();
}

/** Escape, wherever the focus is, unless a dialog or a field has used it. What lies `onTop` has it first. */
export function useEscape(onEscape: () => void, { onTop = false } = {}): void {
  const handle = useEffectEvent(onEscape);
  useEffect(() => {
    const onKey = (event: globalThis.KeyboardEvent): void => {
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
    addEventListener('keydown', onKey, onTop);
    return () => removeEventListener('keydown', onKey, onTop);
  }, [onTop]);
}
