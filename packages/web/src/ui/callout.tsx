import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Ticked } from './ticked.js';

const icons = { neutral: Info, warn: TriangleAlert, bad: CircleAlert };

interface CalloutProps {
  tone: keyof typeof icons;
  action?: ReactNode;
  children: ReactNode;
}

export function Callout({ tone, action, children }: CalloutProps) {
  const Icon = icons[tone];
  return (
    <div className="callout" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div className="grow prose">{typeof children === 'string' ? <Ticked text={children} /> : children}</div>
      {action}
    </div>
  );
}

/** Why an action failed, if it did. */
export const Failure = ({ error }: { error: string | undefined }) => error && <Callout tone="bad">{error}</Callout>;
