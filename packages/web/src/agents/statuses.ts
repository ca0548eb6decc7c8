import type { AgentStatus } from '@epiphany/protocol';
import { Ban, Circle, CircleCheck, CirclePause, CircleStop, CircleX, GitMerge, TriangleAlert } from 'lucide-react';
import { running, type Status } from '../ui/status.js';

export const COLUMNS = ['Waiting', 'At work', 'Needs you', 'Finished'] as const;

export const agentStatus: Record<AgentStatus, Status & { column: (typeof COLUMNS)[number] }> = {
  pending: { label: 'Pending', icon: Circle, tone: 'neutral', column: 'Waiting' },
  blocked: { label: 'Blocked', icon: CirclePause, tone: 'warn', column: 'Waiting' },
  running: { ...running, column: 'At work' },
  landing: { ...running, label: 'Landing', column: 'At work' },
  parked: { label: 'Parked', icon: TriangleAlert, tone: 'warn', column: 'Needs you' },
  interrupted: { label: 'Interrupted', icon: CircleStop, tone: 'warn', column: 'Needs you' },
  failed: { label: 'Failed', icon: CircleX, tone: 'bad', column: 'Needs you' },
  landed: { label: 'Landed', icon: GitMerge, tone: 'good', column: 'Finished' },
  done: { label: 'Done', icon: CircleCheck, tone: 'good', column: 'Finished' },
  discarded: { label: 'Discarded', icon: Ban, tone: 'neutral', column: 'Finished' },
};
