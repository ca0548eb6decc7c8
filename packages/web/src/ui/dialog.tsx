import { useEffect, useState, type ReactNode } from 'react';

interface DialogProps {
  label: string;
  onClose: () => void;
  /** Given a function that closes the dialog and hands the focus back. */
  children: (close: () => void) => ReactNode;
}

export function Dialog({ label, onClose, children }: DialogProps) {
  const [dialog, setDialog] = useState<HTMLDialogElement | null>(null);
  useEffect(() => dialog?.showModal(), [dialog]);
  return (
    <dialog ref={setDialog} className="dialog" aria-label={label} closedby="any" onClose={onClose}>
      <div className="stack">{children(() => dialog?.close())}</div>
    </dialog>
  );
}
