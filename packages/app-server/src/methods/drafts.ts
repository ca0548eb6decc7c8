import { Drafts } from '@epiphany/rollout';
import type { Handlers } from './handler.js';

export const draftHandlers: Handlers<`drafts/epiphany/${'read' | 'write'}`> = {
  'drafts/epiphany/read': (_, { harness }) => ({ drafts: new Drafts(harness.home).all() }),

  'drafts/epiphany/write'({ key, text }, { harness }) {
    new Drafts(harness.home).set(key, text);
    return {};
  },
};
