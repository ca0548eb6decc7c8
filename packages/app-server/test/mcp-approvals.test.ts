import { localServer, MCP_SERVER } from '@epiphany/test-kit';
import { call } from '@epiphany/test-kit/model';
import { describe, expect, test } from 'vitest';
import { startRig, statuses } from './rig.js';

const kit = (more = '', mode = 'approve') =>
  localServer('kit', [MCP_SERVER], `startup_timeout_sec = 30\ndefault_tools_approval_mode = "${mode}"\n${more}`);

const use = (tool, args = {}) => call(`mcp__kit__${tool}`, args);

describe('a tool that is not marked read-only', () => {
  const ASK = 'mcpServer/elicitation/request';
  const echo = use('echo', { words: 'hi' });
  const allowing = (persist) => ({ action: 'accept', content: null, _meta: { persist } });
  const answering = (rig, ...answers) => rig.client.handle(ASK, () => answers.shift() ?? { action: 'decline' });

  test('waits for the answer, which may hold for the thread or for the project', async () => {
    const rig = await startRig({ config: kit('', 'auto') });
    answering(
      rig,
      { action: 'decline' },
      { action: 'accept' },
      allowing('session'),
      { action: 'decline' },
      allowing('always'),
    );
    const first = await rig.turn(await rig.thread(), 'go', use('draw'), echo, echo, echo, echo, use('die'));
    expect(statuses(first)).toEqual(['completed', 'failed', 'completed', 'completed', 'completed', 'failed']);
    expect(rig.outputs()[1]).toBe('Not done. The user declined it.');
    expect(rig.client.paramsOf(ASK)[0]).toMatchObject({ serverName: 'kit', _meta: { tool_params: { words: 'hi' } } });
    await rig.turn(await rig.thread(), 'go', echo);
    expect(rig.client.paramsOf(ASK)).toHaveLength(5);
    await rig.restart();
    expect(statuses(await rig.turn(await rig.thread(), 'go', echo, use('die')))).toEqual(['completed', 'failed']);
    expect(rig.outputs()[1]).toContain('nobody to ask');
  });

  test("follows Codex's keys, and under never runs only where commands are unconfined too", async () => {
    const rig = await startRig({ config: kit('tools.echo.approval_mode = "approve"', 'prompt') });
    answering(rig, allowing('always'));
    const play = async (params) =>
      statuses(await rig.turn(await rig.thread(undefined, params), 'go', echo, use('draw'), use('draw')));
    expect(await play({})).toEqual(['completed', 'completed', 'failed']);
    expect(await play({ approvalPolicy: 'never', sandbox: 'read-only' })).toEqual(['completed', 'failed', 'failed']);
    expect(await play({ approvalPolicy: 'never' })).toEqual(['completed', 'completed', 'completed']);
    expect(rig.client.paramsOf(ASK)).toHaveLength(2);
  });
});
