import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  variant?: 'plain' | 'primary' | 'quiet';
  /** Shows a spinner and ignores clicks. Unlike `disabled`, it keeps the keyboard's focus. */
  busy?: boolean;
  /** Each click of a double click counts. Otherwise the second is dropped, whichever button has come under it. */
  repeats?: boolean;
  /** The name of a button that shows only its icon. */
  label?: string;
}

export function Button({
  icon: Icon,
  variant = 'plain',
  busy,
  repeats,
  label,
  children,
  onClick,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${variant} ${children ? '' : 'icon-only'}`}
      aria-label={label}
      title={label}
      aria-busy={busy}
      onClick={(event) => (busy || (event.detail > 1 && !repeats) ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}
