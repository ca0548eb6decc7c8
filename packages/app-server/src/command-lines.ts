import { shellWord, type ThreadItem } from '@epiphany/protocol';
import type { Connection } from './connection.js';

/**
 * A command is shell text, but Codex's own clients split it into words and quote those again: they would ask
 * the user to approve `a '&&' b`. They get the program that runs the text, from which they take it unchanged.
 */
export const commandFor = (client: Connection, command: string): string =>
  client.capabilities?.isCodex ? `bash -c ${shellWord(command)}` : command;

export const itemFor = (client: Connection, item: ThreadItem): ThreadItem =>
  item.type === 'commandExecution' ? { ...item, command: commandFor(client, item.command) } : item;
