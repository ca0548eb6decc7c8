import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  variant?: 'plain' | 'primary' | 'quiet';
  /** Shows a spinner and ignores clicks. Unlike `disabled`, it keeps the keyboard's focus. */
  busy?: boolean;
  /** The name of a button that shows only its icon. */
  label?: string;
}

export function Button({ icon: Icon, variant = 'plain', busy, label, children, onClick, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${variant} ${children ? '' : 'icon-only'}`}
      aria-label={label}
      title={label}
      aria-busy={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}
