import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';

interface DisclosureProps {
  summary: ReactNode;
  /** Holds until the user opens or closes it. */
  openByDefault?: boolean;
  className?: string;
  children: ReactNode;
}

/** Its content is rendered, and so fetched, only while it is open. */
export function Disclosure({ summary, openByDefault = false, className = '', children }: DisclosureProps) {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? openByDefault;
  return (
    <details
      className={`disclosure ${className}`}
      open={open}
      onToggle={({ currentTarget }) => currentTarget.open !== open && setChosen(currentTarget.open)}
    >
      <summary>
        <ChevronRight className="chevron" />
        {summary}
      </summary>
      {open && children}
    </details>
  );
}
