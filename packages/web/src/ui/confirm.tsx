import { Button } from './button.js';
import { Callout } from './callout.js';

interface ConfirmProps {
  verb: string;
  busy: boolean;
  onConfirm: () => void;
  onCancel: () => void;
  children: string;
}

/** Asks before what cannot be taken back. */
export function Confirm({ verb, busy, onConfirm, onCancel, children }: ConfirmProps) {
  const action = (
    <>
      <Button autoFocus onClick={onCancel}>
        Cancel
      </Button>
      <Button variant="primary" busy={busy} onClick={onConfirm}>
        {verb}
      </Button>
    </>
  );
  return (
    <Callout tone="warn" action={action}>
      {children}
    </Callout>
  );
}
