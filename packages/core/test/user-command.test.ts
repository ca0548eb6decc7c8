import { readText, writeFiles } from '@epiphany/test-kit';
import { expect, test } from 'vitest';
import { startRig } from './rig.js';

test("the user's own command needs no model, and one that is set up later hears of it", async () => {
  const rig = await startRig();
  const config = readText(rig.home, 'config.toml');
  writeFiles(rig.home, { 'config.toml': `${config}env_key = "A_KEY_THAT_IS_NOT_SET"\n` });
  const threadId = await rig.thread({ objective: 'Count' });
  await expect(rig.turn(threadId, 'go')).rejects.toMatchObject({ code: 'modelNotConfigured' });
  await rig.session(threadId).startUserCommand('seq 41 42 | tee out');
  await rig.session(threadId).idle();
  expect(readText(rig.cwd, 'out')).toBe('41\n42\n');

  writeFiles(rig.home, { 'config.toml': config });
  await rig.turn(threadId, 'go');
  expect(rig.model.requests[0].raw).toContain('41\\n42');
});
