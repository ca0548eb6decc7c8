import { useState, type ReactNode } from 'react';
import { Button } from './button.js';

interface PagedProps<T> {
  items: readonly T[];
  pageSize: number;
  /** It shows at least this many. */
  least?: number;
  className?: string;
  /** Renders one `li`. */
  children: (item: T, index: number) => ReactNode;
}

/** A list that grows a page at a time, so that its length never slows the first paint. */
export function Paged<T>({ items, pageSize, least = 0, className, children }: PagedProps<T>) {
  const [shown, setShown] = useState(pageSize);
  if (least > shown) setShown(least);
  const left = items.length - shown;
  return (
    <ul className={className}>
      {items.slice(0, shown).map(children)}
      {left > 0 && (
        <li>
          <Button variant="quiet" repeats onClick={() => setShown(shown + pageSize)}>
            Show more ({left.toLocaleString('en')} left)
          </Button>
        </li>
      )}
    </ul>
  );
}
