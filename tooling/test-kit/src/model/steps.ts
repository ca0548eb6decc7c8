import type { Step } from './step.js';

// The steps that scripts most often have.

export const call = (name: string, args: object | string): Step => ({ calls: [{ name, args }] });

export const shell = (cmd: string, more: object = {}): Step => call('exec_command', { cmd, ...more });

export const patchText = (...lines: string[]): string => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

export const patch = (...lines: string[]): Step => call('apply_patch', { input: patchText(...lines) });

/** An answer that waits, after its text, until `open` is called. */
export function gate(text: Step['text'] = 'Working'): { step: Step; open: () => void } {
  let open = (): void => {};
  const stall = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { step: { text, stall }, open };
}
