import { useMemo, useSyncExternalStore, type ComponentProps, type MouseEvent } from 'react';
import { formatRoute, parseRoute, type Route } from './route.js';

const address = (): string => location.pathname + location.search;

function subscribe(listener: () => void): () => void {
  addEventListener('popstate', listener);
  return () => removeEventListener('popstate', listener);
}

export function useRoute(): Route | undefined {
  const current = useSyncExternalStore(subscribe, address);
  return useMemo(() => parseRoute(current), [current]);
}

export function navigate(route: Route, how: 'push' | 'replace' = 'push'): void {
  const next = formatRoute(route);
  if (next === address()) return;
  if (how === 'push') history.pushState(null, '', next);
  else history.replaceState(null, '', next);
  dispatchEvent(new PopStateEvent('popstate'));
}

/** The route that is open, with these params changed. */
export function amended(params: Route['params']): Route {
  const route = parseRoute(address()) ?? { view: 'map' };
  return { ...route, params: { ...route.params, ...params } };
}

export function Link({ to, onClick, children, ...rest }: ComponentProps<'a'> & { to: Route }) {
  const follow = (event: MouseEvent<HTMLAnchorElement>): void => {
    // With a modifier, the browser opens a tab or a window.
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
    onClick?.(event);
  };
  return (
    <a href={formatRoute(to)} onClick={follow} {...rest}>
      {children}
    </a>
  );
}
