import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';

interface DisclosureProps {
  summary: ReactNode;
  startOpen?: boolean;
  className?: string;
  children: ReactNode;
}

/** Its content is rendered, and so fetched, only while it is open. */
export function Disclosure({ summary, startOpen = false, className = '', children }: DisclosureProps) {
  const [open, setOpen] = useState(startOpen);
  return (
    <details className={`disclosure ${className}`} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight className="chevron" />
        {summary}
      </summary>
      {open && children}
    </details>
  );
}
