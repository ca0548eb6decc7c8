import { DECLINED, startedCommand } from '@epiphany/protocol';
import { expect, test } from 'vitest';
import { formatItem } from '../src/format/item.js';
import { formatRewindPreview, formatTimelineEntry } from '../src/format/timeline.js';

test('only what the user said no to reads as declined', () => {
  const command = { ...startedCommand({ id: 'c', command: 'rm x', cwd: '/w' }), status: 'declined' };
  expect(formatItem({ ...command, reason: DECLINED }, '/w')).toContain('(declined)');
  expect(formatItem({ ...command, reason: 'A rule protects x.' }, '/w')).toMatch(/\(refused\).*A rule protects x/s);
});

test('a specialist that could not start says why', () => {
  const item = {
    type: 'collabAgentToolCall',
    tool: 'spawnAgent',
    status: 'failed',
    receiverNames: ['a'],
    prompt: 'Go',
  };
  expect(formatItem({ ...item, reason: 'There is no such role.' }, '/w')).toContain('There is no such role.');
});

test('an undo tells of writes beyond the project, even when it has files to restore', () => {
  const none = { turns: [], changedFields: [], skippedPaths: [], skipReasons: {}, uncertainPaths: [], warnings: [] };
  const preview = { ...none, restoredPaths: ['a.txt'], beyondProject: 'It wrote to /far.' };
  expect(formatRewindPreview(preview)).toMatch(/a\.txt.*It wrote to \/far/s);
});

test("the log has a turn's finish line, and what a rewind left alone", () => {
  const entry = { turnId: null, status: 'completed', at: 0, requests: [], files: [], revisions: [], checks: [] };
  const finish = { verdict: 'failed', text: 'Failed: npm test.' };
  expect(formatTimelineEntry({ ...entry, kind: 'user', finish })).toContain('Failed: npm test.');
  const rewind = { left: { paths: { 'a.txt': 'changed since' }, remarks: ['A commit stays.'] } };
  expect(formatTimelineEntry({ ...entry, kind: 'rewind', rewind })).toMatch(/a\.txt.*changed since.*A commit stays/s);
});
