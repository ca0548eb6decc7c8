/** Colour and cursor codes mean nothing outside a terminal. */
const TERMINAL_CODE = /\u001b\[[0-?]*[ -/]*[@-~]/g;

/** A command's output, scrolled to its end, where the verdict is. */
export function Output({ text }: { text: string }) {
  return (
    <div className="output">
      <pre>{text.replace(TERMINAL_CODE, '').trimEnd() || <span className="faint">No output</span>}</pre>
    </div>
  );
}
