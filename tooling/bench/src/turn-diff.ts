// How much `turn/diff/updated` sends in one turn of many patches, against the turn's whole diff.
import { patch } from '@epiphany/test-kit/model';
import { Rig } from './rig/server.js';
import { prose } from './rig/timing.js';

const LINES = 20;

const addFile = (index: number) =>
  patch(`*** Add File: file${index}.txt`, ...Array.from({ length: LINES }, (_, line) => `+${prose(55, index + line)}`));

console.log('| Patches | Notices | Sent | The whole diff |\n|---|---|---|---|');
for (const count of [300, 600]) {
  await Rig.use(
    async (rig) => {
      const server = await rig.launch();
      const threadId = await server.thread();
      await server.client.request('thread/epiphany/update', { threadId, patch: { objective: 'Measure' } });
      const sizes: number[] = [];
      server.client.on('turn/diff/updated', ({ diff }) => sizes.push(Buffer.byteLength(diff) / 2 ** 20));
      await server.turn(threadId, 'Write.', ...Array.from({ length: count }, (_, index) => addFile(index)));
      const sent = sizes.reduce((sum, size) => sum + size, 0);
      console.log(`| ${count} | ${sizes.length} | ${sent.toFixed(1)} MB | ${sizes.at(-1)?.toFixed(2)} MB |`);
    },
    { sandbox: 'workspace-write' },
  );
}
