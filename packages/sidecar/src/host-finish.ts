import { type EpiphanyThreadState as State, EpiphanyError } from '@epiphany/protocol';
import type { Home } from '@epiphany/rollout';
import { ruleChecks } from '@epiphany/state';
import {
  FinishLine,
  knownResults,
  manifestsIn,
  memoryAtStart,
  show,
  Stores,
  Thread,
  type TurnMemory,
} from '@epiphany/thread-state';
import { ConversationCache } from './conversation-cache.js';
import { sandboxForHost } from './host.js';
import { workspaceOf } from './shown.js';

interface HostTurn {
  home: Home;
  root: string;
  conversationId: string;
  turnId: string;
}

interface Remembered {
  turnId: string;
  memory: TurnMemory;
  start?: { epoch: string; at: number; manifests?: Record<string, string> } | undefined;
  /** How often the model has been sent back, and in which turn last. */
  objected?: { turnId: string; times: number } | undefined;
}

export type StopAnswer = { decision: 'block'; reason: string } | { systemMessage: string };

type Place = Omit<HostTurn, 'turnId'>;

const cacheOf = ({ home, root, conversationId }: Place): ConversationCache<Remembered> =>
  new ConversationCache(home, `${conversationId} ${root}`, 'turn');
/** The files as the turn found them, by which a shell command's changes are noticed. Only its end reads them. */
const marksOf = ({ home, root, conversationId }: Place): ConversationCache<[path: string, mark: string][]> =>
  new ConversationCache(home, `${conversationId} ${root}`, 'files');
const recall = (turn: HostTurn): Remembered | undefined => cacheOf(turn).read();
const remember = (turn: HostTurn, known: Remembered): void => cacheOf(turn).write(known);

export function forgetTurn(place: Place): void {
  cacheOf(place).forget();
  marksOf(place).forget();
}

/** Notes how things stand when a host's turn begins. */
export async function beginTurn(turn: HostTurn, state: State): Promise<void> {
  const earlier = recall(turn);
  if (earlier?.turnId === turn.turnId) return;
  const workspace = workspaceOf(turn.home, turn.root);
  const at = Date.now();
  const look = await workspace.content.look();
  const memory = await memoryAtStart(state, (stored) => show(workspace, stored));
  memory.known = await knownResults(workspace, state, look);
  if (look) marksOf(turn).write(look.sight.marks());
  const start = look && { epoch: look.epoch, at, manifests: manifestsIn(workspace.root) };
  remember(turn, { turnId: turn.turnId, memory, start, objected: earlier?.objected });
}

async function changedFiles(
  { view, workspace }: Thread,
  turn: HostTurn,
  start: Remembered['start'],
): Promise<string[]> {
  const edited = view.state?.ledger?.files?.flatMap(({ turn_id, path }) => (turn_id === turn.turnId ? path : [])) ?? [];
  const marks = start && marksOf(turn).read();
  const look = marks && (await workspace.content.look());
  if (!start || !look) return edited;
  const [before, after] = [new Map(marks), new Map(look.sight.marks())];
  const changed = [...new Set([...after.keys(), ...before.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
  // A host does not say what a command wrote, and a change deep in a package shows in no mark.
  const mayHaveInstalled = changed.length === 0 && look.epoch !== start.epoch && ruleChecks(view.state).size > 0;
  const installed = mayHaveInstalled && (await look.sight.installedAfter(start.at));
  const found = (installed ? [installed] : changed).map((path) => workspace.nameOf(path));
  return [...new Set([...edited.filter((path) => look.sight.misses(path)), ...found])];
}

/** For a turn whose start was not noted: its checks are taken to be those that have run on the code as it is now. */
async function memoryAtEnd(thread: Thread): Promise<TurnMemory> {
  const shown = (await thread.state.read()) ?? { revision: 0 };
  const earlier = shown.recent_evidence?.filter(({ current }) => !current);
  return memoryAtStart({ ...shown, recent_evidence: earlier }, async () => ({ revision: 0 }));
}

/** The finish line of a host's turn. `isContinued` if a hook has already kept this turn from ending. */
export async function finishTurn(
  turn: HostTurn,
  threadId: string,
  isContinued: boolean,
): Promise<StopAnswer | undefined> {
  const stores = new Stores({ home: turn.home.root, cwd: turn.root });
  const thread = new Thread(stores, await stores.openLog(threadId));
  try {
    const { objected, ...known } = recall(turn) ?? {};
    const { memory, start } =
      'turnId' in known && known.turnId === turn.turnId ? known : { memory: undefined, start: undefined };
    const files = await changedFiles(thread, turn, start);
    if (files.length === 0) return undefined;
    // Either sign is enough, so that no host can be made to loop.
    const objections = isContinued || objected?.turnId === turn.turnId ? (objected?.times ?? 1) : 0;
    const fresh = memory ?? (await memoryAtEnd(thread));
    const line = new FinishLine(thread, { ...fresh, objections }, async (path) => {
      const [before, after] = [start?.manifests?.[path], manifestsIn(thread.workspace.root)[path]];
      return before && after ? [before, after] : undefined;
    });
    const objection = await line.hold(files, async (invariantId, { isRepeat }) => {
      try {
        const sandbox = await sandboxForHost(stores.config);
        await (await thread.checks.prepare({ invariantId }, { sandbox, isRepeat })).run();
        return undefined;
      } catch (error) {
        if (error instanceof EpiphanyError && error.code === 'notApproved') return error.message;
        throw error;
      }
    });
    const times = line.memory.objections;
    remember(turn, {
      turnId: turn.turnId,
      memory: line.memory,
      start,
      objected: times > 0 ? { turnId: turn.turnId, times } : undefined,
    });
    if (objection) return { decision: 'block', reason: objection.text };
    return { systemMessage: `Epiphany: ${(await line.report(files, { isPartial: !start })).text}` };
  } finally {
    await thread.close();
    await stores.close();
  }
}
