import { specialistsFragment } from '@epiphany/context';
import type { TurnInfo } from '@epiphany/core';
import { type Callbacks, clip, type Fragment, messageOf, isAtWork, isUnfinished } from '@epiphany/protocol';
import type { Crew } from './crew.js';
import { hear, unheard, waitFor } from './hear.js';
import { headline } from './report.js';
import type { Role } from './roles.js';
import { changeTask } from './tasks.js';
import { agentTools } from './tools.js';
import { assignmentFor, type Chore, choresDue } from './wake-ups.js';

export const REPORTS_LENGTH = 32_000;
const MAX_LISTED = 20;
const ROLES_LENGTH = 2000;
/** How often the rollout is looked at for what the user asks from another process. */
const LOOK_MS = 250;

function rolesFragment(roles: ReadonlyMap<string, Role>): Fragment[] {
  const room = Math.floor(ROLES_LENGTH / roles.size);
  const lines = [...roles.values()].map(({ name, description }) =>
    clip(`- ${name}: ${description}`.replace(/\s+/g, ' '), Math.max(room, name.length + 8)),
  );
  return roles.size > 0 ? [specialistsFragment('roles', `More values for agent_type:\n${lines.join('\n')}`)] : [];
}

/** Carries out what another process has asked for in the rollout. Returns how to stop. */
function heedRequests(crew: Crew): () => void {
  const { parent } = crew;
  const heeded = new Set<string>();
  const look = async (): Promise<void> => {
    await parent.log.catchUp();
    for (const { id, asked } of parent.view.agents.values()) {
      if (!asked || heeded.has(id)) continue;
      heeded.add(id);
      await changeTask(parent.log, id, { clear: ['asked'] }).finally(() => heeded.delete(id));
      await crew.act(id, asked.action, asked.message);
    }
  };
  const timer = setInterval(
    () => void look().catch((error: unknown) => parent.warnOnce(messageOf(error))),
    LOOK_MS,
  ).unref();
  return () => clearInterval(timer);
}

/** How a crew takes part in its parent's turn. */
export function parentCallbacks(
  crew: Crew,
  { id: turnId, signal }: TurnInfo,
  roles: ReadonlyMap<string, Role>,
): Callbacks {
  const { parent, gate } = crew;
  const tools = agentTools(crew);
  const woken = new Set<Chore>();
  const stopHeeding = heedRequests(crew);
  signal.addEventListener('abort', () => void crew.close('The turn was interrupted.'));

  /** Starts each chore that is due, once a turn. */
  async function wake(): Promise<void> {
    for (const chore of (await choresDue(parent, turnId)).filter((each) => !woken.has(each))) {
      woken.add(chore);
      await crew.spawn(await assignmentFor(parent, chore)).catch((error: unknown) => parent.warn(messageOf(error)));
    }
  }

  return {
    tools() {
      gate.parentRests();
      return parent.view.state ? tools : [];
    },
    context({ fresh }) {
      if (!parent.view.state) return {};
      const left = fresh ? [...parent.view.agents.values()].filter(isUnfinished).slice(-MAX_LISTED) : [];
      const text = `These tasks are unfinished, and none of their work is in the workspace. If the user wants one to go on, use send_message.\n${left.map(headline).join('\n')}`;
      return { standing: rolesFragment(roles), news: left.length > 0 ? [specialistsFragment('unfinished', text)] : [] };
    },
    async beforeTool({ effect }) {
      if (effect && effect.type !== 'read') await gate.parentWorks(signal);
      return undefined;
    },
    async beforeEnd() {
      gate.parentRests();
      const results = (): string[] => unheard(parent).filter((id) => crew.launched.has(id));
      await waitFor(crew, undefined, signal);
      if (results().length === 0 && parent.view.conversation.waiting.length === 0) {
        await wake();
        await waitFor(crew, undefined, signal);
      }
      const working = [...parent.view.agents.values()].flatMap((task) => (isAtWork(task) ? task.id : []));
      if (results().length + working.length === 0) {
        // The turn's last checks follow, and no landing may come between them.
        await gate.parentWorks(signal);
        return undefined;
      }
      const reports = await hear(parent, [...results(), ...working], REPORTS_LENGTH);
      const next =
        working.length > 0
          ? 'The user has written meanwhile.'
          : 'Act on these results if they call for it, then give the user your final answer.';
      return specialistsFragment('reports', `${reports}\n\n${next}`);
    },
    async afterTurn() {
      stopHeeding();
      gate.parentRests();
      await crew.close("Its parent's turn ended.");
    },
  };
}
