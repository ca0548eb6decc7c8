import {
  CURSOR_MARKER,
  ProcessTerminal,
  setCapabilities,
  TUI,
  truncateToWidth,
  visibleWidth,
} from '@mariozechner/pi-tui';
import { wrap } from './theme.js';

const FRAME_MS = 16;
const FOCUS = { report: '\x1b[?1004h', stopReporting: '\x1b[?1004l', gained: '\x1b[I', lost: '\x1b[O' };

/**
 * The terminal, in two parts. What is finished is printed once and belongs to the scrollback; below it, a live part of
 * at most one screen is redrawn. pi-tui still reads the keys, but its renderer is replaced: that one goes over the whole
 * conversation for every frame, and erases the user's scrollback on a resize.
 */
export class Screen extends TUI {
  /** The live part's rows, painted. */
  drawLive: (width: number, height: number) => string[] = () => [];

  #finished: string[] = [];
  #lastFrame = '';
  /** The widths of the live rows down to the cursor, from which we find their top again. */
  #widthsToCursor = [0];
  #frameIsDue = false;
  #animation: NodeJS.Timeout | undefined;
  #running = false;
  /** Stays false on a terminal that does not say. */
  #watched = false;

  constructor() {
    super(new ProcessTerminal());
    // A terminal's own kind of link would hide where a model's link leads.
    setCapabilities({ images: null, trueColor: false, hyperlinks: false });
    this.addInputListener((data) => {
      if (data !== FOCUS.gained && data !== FOCUS.lost) return undefined;
      this.#watched = data === FOCUS.gained;
      return { consume: true };
    });
  }

  /** Unless the user is looking: a desktop notification where the terminal has them, and its bell. */
  notify(message: string): void {
    if (!this.#watched) this.terminal.write(`\x1b]9;${message}\x07\x07`);
  }

  /** One column stays free, since terminals differ on what follows a full row. */
  get width(): number {
    return Math.max(10, this.terminal.columns - 1);
  }

  /** Prints styled text for good, after a blank line. */
  print(text: string): void {
    if (text) this.printRows(['', ...wrap(text, this.width)]);
  }

  printRows(painted: string[]): void {
    this.#finished = this.#finished.concat(painted);
    this.requestRender();
  }

  override start(): void {
    this.#running = true;
    super.start();
    this.terminal.write(FOCUS.report);
  }

  /** Leaves the conversation on the terminal, and takes the live part away. */
  override stop(): void {
    if (!this.#running) return;
    this.#draw([]);
    this.#running = false;
    this.terminal.write(FOCUS.stopReporting);
    super.stop();
  }

  override requestRender(): void {
    if (this.#frameIsDue) return;
    this.#frameIsDue = true;
    setTimeout(() => {
      this.#frameIsDue = false;
      const { rows } = this.terminal;
      if (this.#running) this.#draw(this.drawLive(this.width, rows).slice(-rows));
    }, FRAME_MS);
  }

  /** Asks for another frame after a while. */
  animate(delayMs: number): void {
    clearTimeout(this.#animation);
    this.#animation = setTimeout(() => this.requestRender(), delayMs);
  }

  /** Scrolls the screen's content away, as a shell's Ctrl+L does. */
  clearScreen(): void {
    this.#draw([]);
    this.terminal.clearScreen();
    this.requestRender();
  }

  #draw(rows: string[]): void {
    const { columns } = this.terminal;
    const frame = [columns, ...rows].join('\n');
    if (frame === this.#lastFrame && this.#finished.length === 0) return;
    this.#lastFrame = frame;

    // The real cursor is hidden, but input methods open their window at it.
    const cursorRow = Math.max(
      0,
      rows.findIndex((row) => row.includes(CURSOR_MARKER)),
    );
    const [beforeCursor = '', afterCursor] = (rows[cursorRow] ?? '').split(CURSOR_MARKER);
    const cursorColumn = afterCursor === undefined ? 0 : visibleWidth(beforeCursor);
    const live = rows.map((row) => truncateToWidth(row.replace(CURSOR_MARKER, '').trimEnd(), this.width, '…'));

    // A terminal that has narrowed has wrapped the rows that we drew.
    const rowsUp = this.#widthsToCursor.reduce((sum, width) => sum + Math.max(1, Math.ceil(width / columns)), -1);
    const up = (n: number) => (n > 0 ? `\x1b[${n}A` : '');
    const text = [...this.#finished, ...(live.length > 0 ? live : [''])].map((row) => `\x1b[2K${row}\x1b[0m`);
    const toCursor = `${up(live.length - 1 - cursorRow)}\x1b[${cursorColumn + 1}G`;
    this.terminal.write(`\x1b[?2026h\r${up(rowsUp)}${text.join('\r\n')}\x1b[J${toCursor}\x1b[?2026l`);

    this.#finished = [];
    this.#widthsToCursor = [...live.slice(0, cursorRow).map(visibleWidth), cursorColumn];
  }
}
