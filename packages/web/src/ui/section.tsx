import type { ReactNode } from 'react';

interface SectionProps {
  title: string;
  count?: number;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, count, action, children }: SectionProps) {
  return (
    <section className="section stack" aria-label={title}>
      <header className="row">
        <h3>{title}</h3>
        <span className="count grow">{count ? count.toLocaleString('en') : null}</span>
        {action}
      </header>
      {children}
    </section>
  );
}
