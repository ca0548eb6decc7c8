import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { messageOf } from '@epiphany/protocol';
import { attempt, realPath } from '@epiphany/workspace';
import type { Config } from './config/schema.js';
import { readFrontMatter } from './files/front-matter.js';
import { importsIn } from './files/imports.js';
import {
  checkQuotable,
  claudeHome,
  codexHome,
  entriesNamed,
  filesUnder,
  isFile,
  type Project,
  readStart,
} from './files/read.js';
import { projectFolders } from './project-folders.js';

const FILE_BYTES = 32 * 1024;
/** All the files together may hold as much as this many full ones. */
const FULL_FILES = 8;
const MAX_IMPORT_DEPTH = 5;
const MAX_STARS = 6;
const AGENTS = ['AGENTS.override.md', 'AGENTS.md'];

export interface InstructionFile {
  path: string;
  text: string;
}

interface Origin {
  isUsers: boolean;
  /** How many imports led here. */
  depth?: number;
  /** Where the last of them stands. */
  importedAt?: string;
}

const patternsOf = (paths: unknown): string[] =>
  (Array.isArray(paths) ? paths : typeof paths === 'string' ? paths.split(/,(?![^{]*\})/) : [])
    .map((pattern) => String(pattern).trim())
    .filter(Boolean);

/** The instruction files of one turn. Each is given once. One that cannot be read costs a warning, not the turn. */
export class Instructions {
  /** Those that govern the thread's folder, the most general first. */
  readonly files: InstructionFile[] = [];
  /** The Claude Code files that an AGENTS.md stands in for. */
  readonly #shadowed: string[] = [];
  readonly #scoped: { files: InstructionFile[]; covers(path: string): boolean }[] = [];
  readonly #folders = new Map<string, InstructionFile[]>();
  readonly #seen = new Set<string>();
  readonly #limit: number;
  #room: number;

  private constructor(
    private readonly config: Config,
    private readonly project: Project,
    private readonly warn: (message: string) => void,
  ) {
    this.#limit = config.project_doc_max_bytes ?? FILE_BYTES;
    this.#room = Math.max(this.#limit, FILE_BYTES) * FULL_FILES;
  }

  static async read(
    config: Config,
    cwd: string,
    project: Project,
    warn: (message: string) => void,
  ): Promise<Instructions> {
    const read = new Instructions(config, project, warn);
    const home = dirname(config.file);
    const [own] = [
      ...entriesNamed(home, AGENTS),
      ...entriesNamed(claudeHome(), ['CLAUDE.md']),
      ...entriesNamed(codexHome(), AGENTS),
    ];
    if (own) read.files.push(...read.#file(own, { isUsers: true }));
    await read.#rules(join(claudeHome(), 'rules'), project.top, { isUsers: true });
    for (const folder of projectFolders(cwd)) {
      read.files.push(...read.within(folder));
      await read.#rules(join(folder, '.claude', 'rules'), realPath(folder), { isUsers: false });
    }
    return read;
  }

  /** The rules that are held back until the work touches one of their files. */
  get scoped(): InstructionFile[] {
    return this.#scoped.flatMap(({ files }) => files);
  }

  /** The files that were passed over for an AGENTS.md, and say more than to read it. */
  get passedOver(): string[] {
    const textOf = (path: string): string => attempt(() => readStart(path, FILE_BYTES).text.trim()) ?? '';
    return this.#shadowed.filter(
      (path) => !/^(@(\.\/)?AGENTS\.md)?$/i.test(textOf(path)) && !this.files.some(({ text }) => text === textOf(path)),
    );
  }

  /** The rules whose `paths` cover this file. */
  rulesFor(path: string): InstructionFile[] {
    return this.#scoped.flatMap((rule) => (rule.covers(path) ? rule.files : []));
  }

  /** What one folder of the project has, with what that imports. */
  within(folder: string): InstructionFile[] {
    const known = this.#folders.get(folder);
    if (known) return known;
    const [agents] = entriesNamed(folder, AGENTS);
    const fallback = entriesNamed(folder, this.config.project_doc_fallback_filenames ?? []).slice(0, 1);
    const claude = [
      ...entriesNamed(folder, ['CLAUDE.md']),
      ...entriesNamed(join(folder, '.claude'), ['CLAUDE.md']),
      ...entriesNamed(folder, ['CLAUDE.local.md']),
    ];
    if (agents) this.#shadowed.push(...claude);
    const files = (agents ? [agents] : [...fallback, ...claude]).flatMap((path) =>
      this.#file(path, { isUsers: false }),
    );
    this.#folders.set(folder, files);
    return files;
  }

  async #rules(root: string, base: string, origin: Origin): Promise<void> {
    for (const path of filesUnder(root, /\.md$/i)) {
      const [rule, ...imported] = this.#file(path, origin);
      if (!rule) continue;
      const { fields, body } = await readFrontMatter(rule.text).catch((error: unknown) => {
        this.warn(`${path} is taken as plain text: ${messageOf(error)}`);
        return { fields: { paths: undefined }, body: rule.text };
      });
      const [patterns, files] = [patternsOf(fields.paths), [{ path, text: body }, ...imported]];
      // A pattern with very many stars can take for ever to match.
      if (patterns.length === 0 || patterns.some((pattern) => pattern.split(/\*+/).length > MAX_STARS + 1)) {
        this.files.push(...files);
        continue;
      }
      const { default: picomatch } = await import('picomatch');
      const matches = picomatch(patterns, { dot: true, noextglob: true });
      this.#scoped.push({ files, covers: (file) => matches(relative(base, file)) });
      // The model may see or write such a file by a command, which names no path to us.
      this.files.push({ path, text: `Read this file before you work on ${patterns.join(', ')}.` });
    }
  }

  #file(path: string, origin: Origin): InstructionFile[] {
    const { isUsers, depth = 0, importedAt } = origin;
    const limit = isUsers ? Math.max(this.#limit, FILE_BYTES) : this.#limit;
    if (limit === 0 || this.#seen.has(realPath(path))) return [];
    try {
      const mayLeave = depth === 0 && /^agents(\.override)?\.md$/i.test(basename(path));
      if (!isUsers) checkQuotable(this.project, path, { mayLeave });
      if (depth > MAX_IMPORT_DEPTH) throw new Error(`imports go at most ${MAX_IMPORT_DEPTH} deep`);
      if (importedAt && !isFile(path)) throw new Error('there is no such file');
      if (this.#room <= 0) throw new Error('the instructions are too long already. Raise project_doc_max_bytes');
      const { text: whole, isCut } = readStart(path, limit);
      this.#seen.add(realPath(path));
      this.#room -= Buffer.byteLength(whole);
      if (isCut)
        this.warn(`Only the first ${limit} bytes of ${path} are given to the model. Raise project_doc_max_bytes.`);
      const text = this.project.masks.mask(whole).trim() + (isCut ? `\n[The rest is cut: read ${path} for it.]` : '');
      const imported = importsIn(whole).flatMap(({ name, line }) => {
        const target = resolve(dirname(path), name.replace(/^~(?=\/)/, homedir));
        // Most words with an @ are people or packages.
        if (!isFile(target) && !/\.md$/i.test(name)) return [];
        return this.#file(target, { isUsers, depth: depth + 1, importedAt: `${path}:${line}: @${name}` });
      });
      return text ? [{ path, text }, ...imported] : [];
    } catch (error) {
      this.warn(`${importedAt ?? path} is left out: ${messageOf(error)}`);
      return [];
    }
  }
}
