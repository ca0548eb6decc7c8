import { spawnSync } from 'node:child_process';
import { time } from '../rig/timing.js';

export function ripgrep(folder: string, ...args: string[]): string[] {
  const { error, stdout } = spawnSync('rg', [...args, '.'], { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 30 });
  if (error) throw new Error(`ripgrep is the unit of measure, and did not run: ${error.message}`);
  return stdout.split('\n').filter(Boolean);
}

export const timeScan = (folder: string): Promise<number> =>
  time(() => ripgrep(folder, '--line-number', 'no_file_has_this_name'));
