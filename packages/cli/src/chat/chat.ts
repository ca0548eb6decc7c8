import { randomUUID } from 'node:crypto';
import type { AppServerClient } from '@epiphany/app-server-protocol';
import { messageOf } from '@epiphany/protocol';
import { isKeyRelease, matchesKey } from '@mariozechner/pi-tui';
import { marked, oneLine } from '../format/layout.js';
import { cyan, dim } from '../terminal/style.js';
import type { ThreadOptions } from '../threads/settings.js';
import { Composer, inputOf } from './composer.js';
import { Conversation } from './conversation.js';
import { Dialogs } from './dialogs.js';
import { editText } from './external-editor.js';
import { Proposals } from './proposals.js';
import { Screen } from './screen.js';
import { Specialists } from './specialists.js';
import { type Activity, activityRow, SPINNER_MS, statusRows } from './status.js';
import { fit } from './theme.js';
import { Transcript } from './transcript.js';

const QUIT_WINDOW_MS = 2000;

/** The parts of the chat, their layout, and what each key does. */
export class Chat {
  readonly screen = new Screen();
  readonly composer = new Composer(this.screen);
  readonly dialogs = new Dialogs(() => this.screen.requestRender());
  readonly conversation: Conversation;
  readonly transcript: Transcript;
  readonly ended: Promise<void>;
  quit = () => {};

  readonly #proposals: Proposals;
  readonly #specialists: Specialists;
  /** Messages that the turn has not taken up yet, by the id that their item will carry. */
  readonly #undelivered = new Map<string, string>();
  /** Messages and commands act in the order in which they were typed. */
  #queue = Promise.resolve();
  #task: Activity | undefined;
  #quitPressedAt = 0;

  constructor(client: AppServerClient, options: ThreadOptions) {
    const { screen } = this;
    this.conversation = new Conversation(client, options);
    this.transcript = new Transcript(screen, this.conversation);
    this.#proposals = new Proposals(this.conversation, this.transcript);
    this.#specialists = new Specialists(this.conversation, (text) => this.transcript.say(text));
    this.ended = new Promise((resolve) => {
      this.quit = resolve;
    });

    this.conversation.onChange = () => screen.requestRender();
    this.conversation.on('item/completed', ({ item }) => {
      if (item.type === 'userMessage' && item.clientId) this.#undelivered.delete(item.clientId);
    });
    screen.drawLive = (width, height) => this.#draw(width, height);
    screen.addInputListener((data) => {
      if (!isKeyRelease(data)) this.#onKey(data);
      screen.requestRender();
      return { consume: true };
    });
  }

  /** Runs `work` after all that was asked before it. A failure is shown, and ends nothing. */
  enqueue(work: () => Promise<void> | void): void {
    this.#queue = this.#queue
      .then(work)
      .catch((error: unknown) => this.transcript.fail(messageOf(error)))
      .finally(() => {
        this.#task = undefined;
        this.screen.requestRender();
      });
  }

  send(text: string): void {
    const id = randomUUID();
    this.#undelivered.set(id, text);
    this.enqueue(async () => {
      try {
        const sent = this.conversation.send(inputOf(text, this.conversation.cwd), id);
        // Hooks may take a while to judge it.
        await (this.conversation.turn ? sent : this.busy('Sending', sent, { interruptible: true }));
      } catch (error) {
        this.#giveBack(id);
        throw error;
      }
      // A steer that the turn ended without reading goes back to the editor.
      void this.conversation.idle().then(() => this.#giveBack(id));
    });
  }

  /** Shows a spinner while `work` runs. */
  async busy<T>(label: string, work: Promise<T>, { interruptible = false } = {}): Promise<T> {
    this.#task = { label, since: Date.now(), interruptible };
    this.screen.requestRender();
    return work.finally(() => {
      this.#task = undefined;
    });
  }

  /** Shows how far an undo or a redo has come, until the command that began it ends. */
  showRestoring({ done, total }: { done: number; total: number }): void {
    this.#task = {
      label: `Restoring ${done} of ${total} files`,
      since: this.#task?.since ?? Date.now(),
      interruptible: false,
    };
    this.screen.requestRender();
  }

  #giveBack(id: string): void {
    const text = this.#undelivered.get(id);
    this.#undelivered.delete(id);
    if (text) this.composer.restore(text);
    this.screen.requestRender();
  }

  #onKey(data: string): void {
    const { composer, conversation, screen } = this;

    if (matchesKey(data, 'ctrl+z')) this.#suspend();
    else if (matchesKey(data, 'ctrl+l')) screen.clearScreen();
    else if (this.dialogs.current) this.dialogs.current.handleInput(data);
    else if (matchesKey(data, 'ctrl+o')) this.transcript.expand();
    else if (matchesKey(data, 'ctrl+g')) void this.#edit();
    else if (matchesKey(data, 'shift+tab')) this.enqueue(() => conversation.setPlanning(!conversation.planning));
    else if (matchesKey(data, 'ctrl+p')) this.enqueue(() => this.#proposals.pinLatest());
    else if (matchesKey(data, 'escape') && !composer.isShowingAutocomplete()) this.#interrupt();
    else if (matchesKey(data, 'ctrl+d') && !composer.getText()) this.quit();
    else if (!matchesKey(data, 'ctrl+c')) composer.handleInput(data);
    else if (composer.getText()) composer.discard();
    else if (conversation.turn || this.#task?.interruptible) this.#interrupt();
    else if (this.#aboutToQuit) this.quit();
    else this.#quitPressedAt = Date.now();
  }

  #interrupt(): void {
    if (!this.conversation.turn && !this.#task?.interruptible) return;
    this.conversation.interrupt().catch((error: unknown) => this.transcript.fail(messageOf(error)));
  }

  get #aboutToQuit(): boolean {
    return Date.now() - this.#quitPressedAt < QUIT_WINDOW_MS;
  }

  async #edit(): Promise<void> {
    const { composer, screen } = this;
    screen.stop();
    try {
      composer.message = await editText(composer.message);
    } catch (error) {
      this.transcript.fail(messageOf(error));
    }
    screen.start();
  }

  #suspend(): void {
    this.screen.stop();
    process.kill(0, 'SIGTSTP'); // Returns when the shell lets us go on.
    this.screen.start();
  }

  #draw(width: number, height: number): string[] {
    const { conversation, transcript } = this;
    const dialog = this.dialogs.current;
    const open = transcript.drawLive(width);
    if (dialog) return ['', ...dialog.render(width)];

    const { turn } = conversation;
    const task = this.#task ?? (turn && { label: transcript.activity, since: turn.since, interruptible: true });
    if (task || this.#aboutToQuit) this.screen.animate(SPINNER_MS);
    const waiting = [...this.#undelivered.values()].map((text) => fit(marked(cyan('↳'), dim(oneLine(text))), width));
    const controls = [
      '',
      ...(task ? [activityRow(task, width)] : []),
      ...this.#specialists.rows(width),
      ...waiting,
      ...this.composer.render(width),
      ...statusRows(conversation, this.#aboutToQuit ? 'Press Ctrl+C again to quit.' : '', width),
    ];
    return [...open.slice(Math.max(0, open.length + controls.length - height)), ...controls];
  }
}
