import type { Chat } from '../chat.js';

export interface SlashCommand {
  name: string;
  /** What other agents call it. */
  aliases?: string[];
  /** What may follow the name, for the help. A command without it takes nothing. */
  usage?: string;
  summary: string;
  /** Refused while a turn runs. */
  needsIdle?: true;
  run(chat: Chat, argument: string): Promise<void> | void;
}
