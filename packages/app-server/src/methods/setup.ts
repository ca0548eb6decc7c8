import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Result } from '@epiphany/app-server-protocol';
import { EpiphanyError } from '@epiphany/protocol';
import {
  claudeHome,
  codexHome,
  digestOf,
  expandCommand,
  findCommands,
  findSkills,
  Instructions,
  skillProblem,
  storeAnswers,
  usersHooks,
  type Wish,
} from '@epiphany/settings';
import { type Call, folderOf, type Handlers } from './handler.js';

/** What the other agents read, and Epiphany does not. */
const UNREAD = ['.claude/output-styles', '.claude-plugin', '.codex/rules', '.codex/agents', '.codex/prompts'];

const trustOf = (wishes: readonly Wish[]): Result<'workspace/epiphany/trust/read'> => ({
  wishes: wishes.map(({ kind, name, detail, file, answer = null }) => ({ kind, name, detail, file, answer })),
  digest: digestOf(wishes.map(({ folder, digest }) => [folder, digest])),
});

function placeOf(call: Call, named: string | null | undefined) {
  const cwd = folderOf(call, named);
  const workspace = call.harness.workspace(cwd);
  workspace.masks.refresh();
  return [call.harness.home.root, cwd, workspace] as const;
}

export const setupHandlers: Handlers<`workspace/epiphany/${'setup' | 'trust/read' | 'trust/set' | 'commands' | 'expand'}`> =
  {
    async 'workspace/epiphany/setup'(params, call) {
      const [home, cwd, workspace] = placeOf(call, params.cwd);
      const [config, project, own] = [
        call.harness.config.loadIn(cwd),
        call.harness.config.project(cwd),
        usersHooks(home, cwd),
      ];
      const problems = [...project.problems];
      const instructions = await Instructions.read(config, cwd, workspace, (message) => problems.push(message));
      const { skills, errors } = await findSkills(home, cwd, workspace);
      const found = await findCommands(home, cwd, workspace);
      const unread = UNREAD.map((name) => join(workspace.top, name)).filter((path) => existsSync(path));
      // Once the user has a config here, they have made their choice.
      const theirs = existsSync(config.file)
        ? []
        : [join(claudeHome(), 'settings.json'), join(codexHome(), 'config.toml')];
      return {
        instructions: instructions.files.map(({ path }) => path),
        skills: skills.map(({ name }) => name),
        commands: found.commands.flatMap(({ name, isSkill }) => (isSkill ? [] : name)),
        hooks: [...own.hooks, ...project.hooks].map(({ event }) => event),
        servers: Object.entries(config.mcp_servers ?? {}).flatMap(([name, { enabled }]) =>
          enabled === false ? [] : name,
        ),
        problems: [...problems, ...errors.map(skillProblem), ...found.problems],
        unsupported: [
          ...own.unsupported,
          ...project.unsupported,
          ...found.unsupported,
          ...instructions.passedOver.map((file) => ({ file, names: ['all, beside an AGENTS.md'] })),
          ...unread.map((file) => ({ file, names: ['all'] })),
          ...theirs
            .filter((file) => existsSync(file))
            .map((file) => ({ file, names: ['all, until `epiphany import`'] })),
        ],
      };
    },

    'workspace/epiphany/trust/read': ({ cwd }, call) =>
      trustOf(call.harness.config.project(folderOf(call, cwd)).wishes),

    'workspace/epiphany/trust/set'({ cwd, digest, answer }, call) {
      const { wishes } = call.harness.config.project(folderOf(call, cwd));
      if (trustOf(wishes).digest !== digest)
        throw new EpiphanyError(
          'invalidParams',
          "The project's settings have changed since they were shown. Look at them again.",
        );
      const answered = wishes.map(
        (wish): Wish => ({
          ...wish,
          answer: answer === 'trust' ? 'trusted' : answer === 'decline' ? (wish.answer ?? 'declined') : undefined,
        }),
      );
      storeAnswers(call.harness.home.root, folderOf(call, cwd), answered);
      return trustOf(answered);
    },

    'workspace/epiphany/commands': async ({ cwd }, call) => ({
      data: (await findCommands(...placeOf(call, cwd))).commands,
    }),

    async 'workspace/epiphany/expand'({ cwd, text }, call) {
      const place = placeOf(call, cwd);
      return { text: (await expandCommand((await findCommands(...place)).commands, text, place[2])) ?? null };
    },
  };
