import { describe, expect, test } from 'vitest';
import { startRig } from './rig.js';

describe('promotion', () => {
  const observations = [{ id: 'seen', summary: 'Tax is applied last', source_kind: 'search', status: 'pending' }];
  const addition = { graphs: { dataflow: { nodes: [{ id: 'tax', title: 'Apply tax' }] } } };

  test('by the user needs none, and a refusal gives its reasons and takes no revision', async () => {
    const rig = startRig();
    const threadId = await rig.thread({ observations });
    const promote = (more) => rig.loaded(threadId).state.promote({ observationId: 'seen', ...more });
    expect(await promote({ patch: { colour: 1 } })).toEqual({
      accepted: false,
      reasons: [expect.stringContaining('colour')],
    });
    expect(await promote({ patch: addition })).toEqual({ accepted: true, reasons: [], revision: 2 });
    expect(await promote()).toEqual({ accepted: false, reasons: [expect.stringContaining('already promoted')] });
  });
});
