// Undoing one command that changed many files, against `git checkout` of the same files, which waits for no disk.
import { execFileSync } from 'node:child_process';
import { shell } from '@epiphany/test-kit/model';
import { Rig } from './rig/server.js';
import { median, time } from './rig/timing.js';
import { fillRepository, git } from './rig/tree.js';

const FILES = Number(process.argv[2] ?? 5000);
const ROUNDS = 5;
const changeAll = (mark: string): string => `git ls-files -z | xargs -0 sed -i s/value0/${mark}/`;

await Rig.use(
  async (rig) => {
    const { cwd } = rig;
    fillRepository(cwd, FILES);
    const server = await rig.launch();
    const threadId = await server.thread();
    await server.client.request('thread/epiphany/update', { threadId, patch: { objective: 'Measure' } });
    const [undos, checkouts]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      await server.turn(threadId, 'Change.', shell(changeAll(`ours${round}`), { login: false, yield_time_ms: 30_000 }));
      const request = { threadId, numTurns: 1, restoreFiles: true };
      undos.push(await time(() => server.client.request('thread/rollback', request)));
      if (git(cwd, 'status', '--porcelain') !== '') throw new Error('The undo left files changed.');
      execFileSync('sh', ['-c', changeAll(`gits${round}`)], { cwd });
      checkouts.push(await time(() => git(cwd, 'checkout', '--', '.')));
    }
    const [undo, checkout] = [median(undos), median(checkouts)];
    console.log('| Measure | Median | `git checkout` | Share |\n|---|---|---|---|');
    console.log(
      `| Undo of ${FILES} files | ${undo.toFixed(0)} ms | ${checkout.toFixed(0)} ms | ${(undo / checkout).toFixed(1)} |`,
    );
  },
  { sandbox: 'workspace-write' },
);
