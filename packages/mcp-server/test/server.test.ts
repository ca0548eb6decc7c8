import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Harness } from '@epiphany/core';
import { sandboxStatus } from '@epiphany/sandbox';
import { makeFolder, makeRepository, requires, writeFiles } from '@epiphany/test-kit';
import { stateTools, workspaceThreadId } from '@epiphany/thread-state';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serveMcp } from '../src/index.js';

const TAX = 'export function taxOf(amount: number): number {\n  return amount * 0.2;\n}\n';
const { available: hasSandbox } = await sandboxStatus();

function newProject(config = 'allow_unsandboxed_checks = true') {
  return { cwd: makeRepository({ 'src/tax.ts': TAX }), home: makeFolder({ 'config.toml': config }) };
}

async function connect(project = newProject()) {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  const errors = [];
  const service = serveMcp({ ...project, transport: ours, onError: (error) => errors.push(String(error)) });
  onTestFinished(() => service.close());
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(theirs);
  const result = (name: string, args = {}) => client.callTool({ name: `epiphany_${name}`, arguments: args });
  const call = async (name: string, args = {}) => (await result(name, args)).content[0].text;
  return { ...project, client, errors, result, call, read: async () => JSON.parse(await call('read')) };
}

async function updateAsUser({ cwd, home }, patch) {
  const harness = new Harness({ home });
  await harness.withThread(await workspaceThreadId(harness, cwd), (session) => session.state.update(patch));
  await harness.close();
}

test('it lists the tools that our own model has, and says which of them change anything', async () => {
  const { tools } = await (await connect()).client.listTools();
  expect(tools).toMatchObject(
    stateTools.map(({ name, description, parameters }) => ({ name, description, inputSchema: parameters })),
  );
  const having = (hint: string) => tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name);
  expect(having('readOnlyHint')).toEqual(['epiphany_retrieve', 'epiphany_symbols', 'epiphany_read', 'epiphany_recall']);
  expect(having('destructiveHint')).toEqual(['epiphany_check']);
});

test('the official client drives every tool, from a search to a promotion', async () => {
  const { call, read } = await connect();
  expect(await call('retrieve', { query: 'taxOf' })).toContain('src/tax.ts:1-3');
  expect(await call('symbols', { relation: 'definitions', name: 'taxOf' })).toBe('src/tax.ts:1-3 function taxOf');

  const observations = [{ id: 'rate', summary: 'The rate is a fifth', source_kind: 'code', status: 'pending' }];
  expect(await call('update', { patch: { observations } })).toBe('Revision 2: changed observations.');
  expect(await call('promote', { observationId: 'rate' })).toMatch(/^Not promoted/);

  const [, evidenceId] = /^Evidence (\S+): ok, exit code 0/.exec(await call('check', { command: 'grep 0.2 src/*' }));
  expect(await call('promote', { observationId: 'rate', evidenceId })).toBe('Revision 4: promoted.');
  expect((await read()).observations).toMatchObject([{ id: 'rate', status: 'promoted', origin: 'model' }]);
});

test('what the host has just written is in the very next search', async () => {
  const { cwd, call } = await connect();
  await call('retrieve', { query: 'taxOf' });
  for (const word of ['zebra', 'quokka', 'narwhal']) {
    writeFiles(cwd, { [`src/${word.length}.ts`]: `export function ${word}() {}\n` });
    expect(await call('retrieve', { query: word })).toContain(`function ${word}`);
  }
});

test("the host's model sees a rule that is pinned meanwhile, and can neither remove it nor change the mode", async () => {
  const server = await connect();
  await server.read();
  await updateAsUser(server, { invariants: [{ id: 'db', description: 'Leave db/ alone', status: 'assumed' }] });
  expect(await server.result('update', { patch: { remove: ['db'] } })).toMatchObject({ isError: true });
  expect(await server.result('update', { patch: { mode: { name: 'enforce' } } })).toMatchObject({ isError: true });
  expect(await server.read()).toMatchObject({ invariants: [{ id: 'db' }], mode: { name: 'observe' } });
});

test('bad arguments come back as advice, and an unknown tool as an error of the protocol', async () => {
  const { result } = await connect();
  expect(await result('retrieve', { limit: 2 })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('query') }],
  });
  await expect(result('nothing')).rejects.toThrow('There is no tool epiphany_nothing');
});

describe('the map', () => {
  const rule = (id: string, description = id) => ({ id, description });
  const writeMap = (cwd: string, ...invariants) =>
    writeFiles(cwd, { '.epiphany/map.json': JSON.stringify({ format_version: 1, invariants }) });
  const rulesAtNextStart = async (project) =>
    (await (await connect(project)).read()).invariants.map(({ description }) => description).sort();

  test("reaches the workspace thread at each start, beside the thread's own rules", async () => {
    const project = newProject();
    await updateAsUser(project, { invariants: [{ ...rule('pinned'), status: 'assumed' }] });
    writeMap(project.cwd, rule('a'), rule('b'));
    expect(await rulesAtNextStart(project)).toEqual(['a', 'b', 'pinned']);
    writeMap(project.cwd, rule('a', 'a, reworded'));
    expect(await rulesAtNextStart(project)).toEqual(['a, reworded', 'pinned']);
    expect((await (await connect(project)).read()).revision).toBe(4);
  });

  test('is not taken over where both sides changed a record', async () => {
    const project = newProject();
    writeMap(project.cwd, rule('a'));
    await updateAsUser(project, { invariants: [rule('a', 'ours')] });
    writeMap(project.cwd, rule('a', 'theirs'));
    const { read, errors } = await connect(project);
    expect((await read()).invariants).toMatchObject([{ description: 'ours' }]);
    expect(errors).toEqual([expect.stringContaining('both changed a')]);
  });
});

describe.runIf(requires('a sandbox', hasSandbox, "the confinement of another agent's checks"))('a check', () => {
  test('runs in the sandbox, even where the config lifts it for our own agent', async () => {
    const { home, call } = await connect(newProject('sandbox_mode = "danger-full-access"'));
    expect(await call('check', { command: `touch '${home}/escaped'` })).toMatch(/: could not run, exit code 1/);
    expect(existsSync(join(home, 'escaped'))).toBe(false);
  });
});
