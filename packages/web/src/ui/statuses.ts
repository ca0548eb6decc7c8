import type { Invariant, Observation, Standing, Subgoal, Turn } from '@epiphany/protocol';
import {
  Anchor,
  Ban,
  Check,
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleStop,
  CircleX,
  Crosshair,
  FileX,
  History,
  Shield,
  ShieldAlert,
  ShieldCheck,
  ShieldQuestionMark,
  ShieldUser,
  ShieldQuestion,
  ShieldX,
  TriangleAlert,
} from 'lucide-react';
import type { Freshness } from '../data/records.js';
import { running, type Status } from './status.js';

export const frontierStatus: Status = { label: 'Frontier', icon: Crosshair, tone: 'accent' };

export const freshnessStatus: Record<Freshness, Status> = {
  fresh: { label: 'Fresh', icon: Check, tone: 'good' },
  unanchored: { label: 'Not anchored yet', icon: Anchor, tone: 'neutral' },
  stale: { label: 'Stale', icon: TriangleAlert, tone: 'warn' },
  missing: { label: 'Missing', icon: FileX, tone: 'bad' },
};

export const subgoalStatus: Record<Subgoal['status'], Status> = {
  pending: { label: 'Pending', icon: Circle, tone: 'neutral' },
  active: { label: 'Active', icon: CircleDot, tone: 'accent' },
  blocked: { label: 'Blocked', icon: CirclePause, tone: 'warn' },
  done: { label: 'Done', icon: CircleCheck, tone: 'good' },
  dropped: { label: 'Dropped', icon: Ban, tone: 'neutral' },
};

export const invariantStatus: Record<Invariant['status'], Status> = {
  assumed: { label: 'Assumed', icon: Shield, tone: 'neutral' },
  verified: { label: 'Verified', icon: ShieldCheck, tone: 'good' },
  violated: { label: 'Violated', icon: ShieldX, tone: 'bad' },
};

export const ruleStanding: Record<Standing, Status> = {
  ...invariantStatus,
  vouched: { label: 'On your word', icon: ShieldUser, tone: 'neutral' },
  outdated: { label: 'Needs checking', icon: ShieldQuestionMark, tone: 'warn' },
  blocked: { label: 'Could not run', icon: ShieldAlert, tone: 'warn' },
};

export const observationStatus: Record<Observation['status'], Status> = {
  pending: { label: 'Pending', icon: CircleDashed, tone: 'neutral' },
  promoted: { label: 'Promoted', icon: CircleCheck, tone: 'good' },
  discarded: { label: 'Discarded', icon: Ban, tone: 'neutral' },
};

export const turnStatus: Record<Turn['status'], Status> = {
  inProgress: running,
  completed: { label: 'Completed', icon: CircleCheck, tone: 'good' },
  interrupted: { label: 'Interrupted', icon: CircleStop, tone: 'warn' },
  failed: { label: 'Failed', icon: CircleX, tone: 'bad' },
};

export const approvalStatus: Status = { label: 'Approval needed', icon: ShieldQuestion, tone: 'warn' };

export const stoppedStatus: Status = { label: 'Stopped', icon: CircleStop, tone: 'warn' };

export const exitStatus = (exitCode: number): Status =>
  exitCode === 0
    ? { label: 'Passed', icon: CircleCheck, tone: 'good' }
    : { label: `Failed, exit ${exitCode}`, icon: CircleX, tone: 'bad' };

/** Whether a check ran on the code as it now is. */
export const currencyStatus = (current: boolean | undefined): Status =>
  current ? { label: 'Current', icon: Check, tone: 'neutral' } : { label: 'Out of date', icon: History, tone: 'warn' };
