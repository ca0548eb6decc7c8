import { describe, expect, it } from 'vitest';
import {
  assistant,
  call,
  developer,
  historyOf,
  IMAGE,
  output,
  picture,
  refusal,
  scripted,
  user,
  WIRES,
} from './scripted.js';

const refuseIf = (part, step) => (request) => (request.raw.includes(part) ? step : 'ok');

describe('reasoning that the server no longer takes', () => {
  it.each([
    ['responses', { code: 'invalid_encrypted_content', message: 'The encrypted content could not be verified.' }],
    [
      'messages',
      { type: 'invalid_request_error', message: 'messages.1.content.0: Invalid `signature` in `thinking` block' },
    ],
    ['chat', { message: "'messages.2' : property 'reasoning_content' is unsupported" }],
  ])('costs the %s wire one retry, and later requests extend the one that worked', async (wire, error) => {
    const picky = refuseIf('OLD', refusal(400, error));
    const model = await scripted(
      wire,
      [{ reasoning: 'OLD', text: 'a' }, picky, { reasoning: 'NEW', text: 'b' }, picky],
      { maxRetries: 0 },
    );
    const items = [user('Hello'), ...(await model.ask()).items, user('More')];
    const second = await model.ask({ items });
    const third = await model.ask({ items: [...items, ...second.items, user('Again')] });
    expect([second.ok, third.ok, model.requests.length]).toEqual([true, true, 4]);
    const [worked, next] = model.requests.slice(2).map(({ raw }) => raw);
    expect(next.startsWith(worked.slice(0, -2))).toBe(true);
    expect(next).toContain('NEW');
  });

  it('is not tried a third time, and is sent again if leaving it out did not help', async () => {
    const no = refusal(400, { code: 'invalid_encrypted_content' });
    const model = await scripted('responses', [{ reasoning: 'OLD', text: 'a' }, no, no]);
    const { items } = await model.ask();
    expect([(await model.ask({ items })).ok, (await model.ask({ items })).ok]).toEqual([false, true]);
    expect(model.requests.map(({ raw }) => raw.includes('OLD'))).toEqual([false, true, false, true]);
  });
});

// The wordings below are those of llama.cpp's server and of the chat templates that come with it.
describe('an image', () => {
  const blind = refusal(500, { code: 500, message: 'image input is not supported - hint: if this is unexpected' });
  const fromTool = () => [call('a'), { ...output('a'), images: [IMAGE] }];

  it.each(WIRES)('is left out for a model without vision on the %s wire, and the model is told', async (wire) => {
    const model = await scripted(wire, Array(3).fill(refuseIf('AAAA', blind)));
    const items = [picture(), ...fromTool()];
    expect(await model.ask({ items })).toMatchObject({ ok: true, droppedImages: true });
    await model.ask({ items });
    expect(model.requests.map(({ raw }) => raw.match(/image is left out/g)?.length)).toEqual([undefined, 2, 2]);
  });

  it("is left out of a tool's output where only text may be", async () => {
    const model = await scripted('responses', [refusal(400, "Output of tool call should be 'Input text'")]);
    expect(await model.ask({ items: fromTool() })).toMatchObject({ ok: true, droppedImages: true });
  });

  it("is kept when a gateway's error only happens to mention one", async () => {
    const model = await scripted('chat', [{ status: 503, body: 'Pulling the container image.' }]);
    await model.ask({ items: [picture()] });
    expect(model.requests[1].raw).toContain(IMAGE);
  });
});

describe('a strict chat template', () => {
  const raised = (words) =>
    refusal(400, `Unable to generate parser for this template.\n^\nError: Jinja Exception: ${words}`);
  const items = [
    developer('Rules'),
    user('Context'),
    user('Hello'),
    call('a'),
    call('b'),
    output('a'),
    output('b'),
    developer('State'),
    user('Steer'),
  ];

  it.each([
    'After the optional system message, conversation roles must alternate user/assistant/user/assistant/...',
    'Tool call IDs should be alphanumeric strings with length 9!',
    'This model only supports single tool-calls at once!',
  ])('that says %j gets turns, single calls and short ids from then on', async (words) => {
    const model = await scripted('chat', [raised(words)]);
    await model.ask({ items });
    await model.ask({ items: [...items, assistant('ok'), user('More')] });
    const [worked, next] = model.requests.slice(1).map(historyOf);
    const oneCall = { role: 'assistant', tool_calls: [{ id: expect.stringMatching(/^[a-z0-9]{9}$/) }] };
    expect(worked).toMatchObject([
      { role: 'system', content: 'Be brief.\n\nRules' },
      { role: 'user', content: 'Context\n\nHello' },
      oneCall,
      { role: 'tool' },
      oneCall,
      { role: 'tool' },
      { role: 'assistant', content: '(Noted.)' },
      { role: 'user', content: 'State\n\nSteer' },
    ]);
    expect(next.slice(0, -2)).toEqual(worked);
  });

  it('behind the Responses wire gets no developer message', async () => {
    const model = await scripted('responses', [raised('System message must be at the beginning.')]);
    await model.ask({ items });
    expect(model.requests[1].body.instructions).toBe('Be brief.\n\nRules');
    expect(model.requests[1].raw).not.toContain('developer');
  });

  it('that knows no tools is named as the cause', async () => {
    const model = await scripted(
      'chat',
      Array(2).fill({ ...raised('Conversation roles must alternate'), status: 500 }),
    );
    const { error } = await model.ask({ items });
    expect(error.message).toMatch(
      /HTTP 500: Conversation roles must alternate\. .*use a model that supports tool calls/,
    );
  });
});
