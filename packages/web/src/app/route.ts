export const views = ['map', 'plan', 'timeline', 'chat', 'search', 'agents', 'memory'] as const;
export type View = (typeof views)[number];

export interface Route {
  /** None: the workspace itself. */
  threadId?: string;
  view: View;
  /** What the view has open. It lives in the query string, where any text is safe. */
  params?: Record<string, string | undefined>;
}

/** Undefined for an address that names no view, such as `/`. */
export function parseRoute(address: string): Route | undefined {
  const url = new URL(address, 'http://localhost');
  // This is how `epiphany ui THREAD` names its thread.
  const named = url.pathname === '/' && url.searchParams.get('thread');
  if (named) return parseRoute(`/threads/${encodeURIComponent(named)}/map`);
  const [, threadId, name] = /^(?:\/threads\/([\w-]+))?\/(\w+)\/?$/.exec(url.pathname) ?? [];
  const view = views.find((known) => known === name);
  url.searchParams.delete('token');
  return view && { threadId, view, params: Object.fromEntries(url.searchParams) };
}

export function formatRoute({ threadId, view, params = {} }: Route): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) if (value) query.set(name, value);
  return `${threadId ? `/threads/${threadId}` : ''}/${view}${query.size > 0 ? `?${query.toString()}` : ''}`;
}
