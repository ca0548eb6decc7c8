import { hash } from 'node:crypto';
import { join, relative } from 'node:path';
import { readMap } from '@epiphany/code-intel';
import { rulesThatDoNotFit } from '@epiphany/context';
import { EpiphanyError, type Invariant, type ListedRule, type Rule, ruleSchema } from '@epiphany/protocol';
import { ThreadStore } from '@epiphany/rollout';
import { applyPatch, mapPaths, withProjectRules } from '@epiphany/state';
import { attempt } from '@epiphany/workspace';
import { editMap, mergeBase } from '../workspace/map.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Project } from './project.js';
import { storedState } from './stored-state.js';

/** How many of the latest threads are asked for rules of their own. */
const MAX_THREADS = 100;
const MAX_RULE_LENGTH = 4000;

/** From its words, so that pinning a rule twice keeps one. */
const ruleIdOf = (description: string): string => `rule-${hash('sha256', description).slice(0, 6)}`;

const isRule = ({ origin, author }: Invariant): boolean => origin !== 'model' && author !== 'model';

export type Pinning = Pick<Rule, 'description' | 'check' | 'protect'>;

/** A rule as a state would take it. What the pinning leaves out stays as it is in `known`. */
export function checkedRule({ description: given, check, protect }: Pinning, known: readonly Rule[] = []): Rule {
  const description = given.trim();
  if (!description || description.length > MAX_RULE_LENGTH) {
    const problem = description ? `over ${MAX_RULE_LENGTH} characters` : 'empty';
    throw new EpiphanyError('invalidParams', `The rule is ${problem}. Say what must hold, such as "Leave db/ alone".`);
  }
  const same = known.find((rule) => rule.description === description);
  const wanted = {
    ...same,
    id: same?.id ?? ruleIdOf(description),
    description,
    ...(check && { check }),
    ...(protect?.length && { protect }),
  };
  const { state } = applyPatch(undefined, { invariants: [{ ...wanted, status: 'assumed' }] }, { origin: 'user' });
  return { ...ruleSchema.parse(state.invariants?.[0]), ...(same?.code_refs && { code_refs: same.code_refs }) };
}

/** Pins a rule for all the project's threads. */
export async function pinRule(project: Project, pinning: Pinning): Promise<{ rule: Rule; warnings: string[] }> {
  project.refuseIfNone();
  const { memory } = await ready(project);
  const rule = checkedRule(pinning, memory.rules);
  await memory.pin(rule);
  const cut = rulesThatDoNotFit(withProjectRules({ revision: 0 }, memory.rules));
  return { rule, warnings: cut > 0 ? [tooManyRules(cut)] : [] };
}

export const tooManyRules = (cut: number): string =>
  `${cut} of your rules no longer fit in the prompt block. Shorten or remove some.`;

/** The project's rules, then those of `workspace`'s map, then those that only some threads have. */
export async function listRules(project: Project, workspace: Workspace): Promise<ListedRule[]> {
  const { memory } = await ready(project);
  const listed = new Map<string, ListedRule>();
  const list = (rule: Rule, place: Omit<ListedRule, keyof Rule>): ListedRule => {
    const first = listed.get(rule.description) ?? { ...ruleSchema.parse(rule), ...place };
    listed.set(rule.description, first);
    return first;
  };
  for (const rule of memory.rules) list(rule, { scope: 'project' });
  for (const rule of (await readMap(workspace.root))?.invariants?.filter(isRule) ?? []) list(rule, { scope: 'map' });
  // A specialist's rules are copies of its parent's.
  const latest = project
    .threads()
    .filter(({ meta }) => !meta.agent)
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
  for (const { meta, path, createdAt } of latest.slice(0, MAX_THREADS)) {
    const unpinned = memory.unpinned.filter(({ at }) => createdAt <= at);
    const { state = { revision: 0 } } = (await storedState(path)) ?? {};
    for (const rule of withProjectRules(state, [], unpinned).invariants?.filter(isRule) ?? [])
      list(rule, { scope: 'thread', threadIds: [], proposed: rule.proposed }).threadIds?.push(meta.id);
  }
  return [...listed.values()];
}

/** Removes a rule from the project, from the map and from every thread. Returns it as it was listed. */
export async function unpinRule(
  project: Project,
  workspace: Workspace,
  id: string,
  loaded: readonly Invariant[] = [],
): Promise<ListedRule> {
  const inThread = loaded.filter(isRule).map((rule): ListedRule => ({ ...ruleSchema.parse(rule), scope: 'thread' }));
  const rule = [...(await listRules(project, workspace)), ...inThread].find((listed) => listed.id === id);
  if (!rule)
    throw new EpiphanyError(
      'notFound',
      `There is no rule ${JSON.stringify(id.slice(0, 80))}. "epiphany rules" lists them.`,
    );
  const goes = (invariant: Invariant): boolean => invariant.description === rule.description;
  // A subfolder may have a map of its own.
  for (const mapped of new Set([workspace, project.workspace]))
    if ((await readMap(mapped.root))?.invariants?.some(goes))
      await editMap(mapped, (map) => ({
        map: { ...map, invariants: map.invariants?.filter((other) => !goes(other)) },
      }));
  await project.memory.unpin(rule);
  return rule;
}

/** The first release had no project, and kept such rules in a workspace thread of each folder. */
async function rulesOfWorkspaceThreads({ home, threads, folderOf, workspace }: Project): Promise<Rule[]> {
  const rules: Rule[] = [];
  for (const thread of threads()) {
    const { meta, path } = thread;
    if (meta.source !== 'workspace' || meta.project || path.includes('/archived_sessions/')) continue;
    const folder = folderOf(thread);
    // What the thread took from the map is the map's, even if the file has since changed or cannot be read.
    const maps = [
      attempt(() => mergeBase(new ThreadStore(home).read(path))),
      await readMap(folder).catch(() => undefined),
    ];
    const mapped = new Set(maps.flatMap((map) => map?.invariants?.map(({ id }) => id) ?? []));
    const below = relative(workspace.root, folder);
    const own = (await storedState(path))?.state.invariants?.filter((rule) => isRule(rule) && !mapped.has(rule.id));
    rules.push(...mapPaths(own ?? [], (ref) => (below.startsWith('..') ? ref : join(below, ref))));
  }
  return united(rules);
}

/** One rule for each wording, under an id of its own. Rules that disagree on their check stay in their threads. */
function united(rules: readonly Rule[]): Rule[] {
  const agreed = [...new Set(rules.map(({ description }) => description))].flatMap((words) => {
    const same = rules.filter(({ description }) => description === words);
    const checks = new Set(same.flatMap(({ check }) => check ?? []));
    return checks.size > 1 ? [] : (same.find(({ check }) => check) ?? same.slice(0, 1));
  });
  const isShared = (rule: Rule): boolean => agreed.some((other) => other !== rule && other.id === rule.id);
  return agreed.map((rule) => (isShared(rule) ? { ...rule, id: ruleIdOf(rule.description) } : rule));
}

/** The project, once it has taken in the rules that were stored before it existed. */
export async function ready(project: Project): Promise<Project> {
  await project.memory.carryOver(() => rulesOfWorkspaceThreads(project));
  return project;
}
