import type { KeyboardEvent } from 'react';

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
