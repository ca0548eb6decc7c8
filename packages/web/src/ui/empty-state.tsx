import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps) {
  return (
    <div className="empty-state">
      <Icon />
      <h2>{title}</h2>
      <p className="soft prose">{children}</p>
      {action && <div className="row wrap">{action}</div>}
    </div>
  );
}
