import { LoaderCircle, type LucideIcon } from 'lucide-react';

type Tone = 'neutral' | 'accent' | 'good' | 'warn' | 'bad';

/** Colour is never the only signal: a status always has a shape and a word too. */
export interface Status {
  label: string;
  icon: LucideIcon;
  tone: Tone;
}

export const running: Status = { label: 'Running', icon: LoaderCircle, tone: 'accent' };

const Glyph = ({ icon: Icon }: Pick<Status, 'icon'>) => <Icon className={Icon === LoaderCircle ? 'spin' : undefined} />;

export function Badge({ label, icon, tone = 'neutral' }: Pick<Status, 'label'> & Partial<Status>) {
  return (
    <span className="badge" data-tone={tone}>
      {icon && <Glyph icon={icon} />}
      <span className="truncate">{label}</span>
    </span>
  );
}

export function StatusIcon({ label, icon, tone }: Status) {
  return (
    <span className="status-icon" data-tone={tone} role="img" aria-label={label} title={label}>
      <Glyph icon={icon} />
    </span>
  );
}
