import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Query } from '../data/use-query.js';
import { Button } from './button.js';
import { Callout } from './callout.js';

export function Loading({ children = 'Loading…' }: { children?: string }) {
  return (
    <div className="loading row faint" role="status">
      <LoaderCircle className="spin" />
      {children}
    </div>
  );
}

/** A query's answer, or its loading or error state. */
export function Loaded<T>({ query, children }: { query: Query<T>; children: (data: T) => ReactNode }) {
  if (query.error) {
    return (
      <Callout tone="bad" action={<Button onClick={query.reload}>Try again</Button>}>
        {query.error}
      </Callout>
    );
  }
  return query.data === undefined ? <Loading /> : children(query.data);
}
