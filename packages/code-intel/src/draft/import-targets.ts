// Which of the workspace's files or folders an import names. An import of anything else gives nothing. Pure.
import { basename, dirname, join, parse } from 'node:path/posix';
import type { Grammar } from '../symbols/grammar.js';
import type { Manifest } from './manifests.js';
import { foldersAbove } from './parts.js';

const withoutExtension = (path: string): string => path.replace(/\.\w+$/, '');
/** `a/b/c`, `a/b`, `a`. */
const prefixes = (path: string): string[] => [path, ...foldersAbove(path).slice(0, -1)];

export class ImportTargets {
  readonly #files: Set<string>;
  /** Files by their path without its extension, and a folder's entry file by the folder. */
  readonly #modules = new Map<string, string>();
  /** Folders by the name in their manifest. */
  readonly #packages = new Map<string, string>();
  readonly #manifests: Map<string, Manifest>;
  /** Files by their namespace, with and without their own name. */
  readonly #declared = new Map<string, string>();
  /** The folders from which each language looks up an import that is not relative. */
  readonly #roots = { python: new Set(['.', 'src']), c: new Set<string>(), ruby: new Set<string>() };

  /** `namespaces` gives what each Java, C# or PHP file declares. */
  constructor(paths: string[], manifests: Map<string, Manifest>, namespaces: Map<string, string>) {
    this.#files = new Set(paths);
    this.#manifests = manifests;
    for (const [folder, { name }] of manifests) if (name) this.#packages.set(name, folder);
    for (const path of paths) {
      const isEntry = /^(index\.[cm]?[jt]sx?|__init__\.py|(mod|lib|main)\.rs)$/.test(basename(path));
      this.#modules.set(withoutExtension(path), path);
      if (isEntry && !this.#modules.has(dirname(path))) this.#modules.set(dirname(path), path);
      const above = foldersAbove(path);
      const topPackage = above.findLast((folder) => this.#files.has(join(folder, '__init__.py')));
      if (topPackage) this.#roots.python.add(dirname(topPackage));
      for (const folder of above) {
        if (basename(folder) === 'include') this.#roots.c.add(folder);
        if (basename(folder) === 'lib') this.#roots.ruby.add(folder);
      }
    }
    for (const [path, namespace] of namespaces) {
      const key = namespace.replace(/[.\\]/g, '/');
      if (!this.#declared.has(key)) this.#declared.set(key, path);
      this.#declared.set(`${key}/${parse(path).name}`, path);
    }
  }

  find(family: Grammar['family'], from: string, name: string): string | undefined {
    const relative = join(dirname(from), name);
    switch (family) {
      case 'javascript':
        return name.startsWith('.')
          ? this.#module([withoutExtension(relative), relative])
          : this.#inPackage(name, 'src');
      case 'python':
        return this.#python(from, name);
      case 'rust':
        return this.#rust(from, name);
      case 'go':
        return this.#inPackage(name);
      case 'c':
        return this.#file([...foldersAbove(from), ...this.#roots.c].map((folder) => join(folder, name)));
      case 'ruby':
        return this.#file(
          (name.startsWith('.') ? [relative] : [...this.#roots.ruby].map((lib) => join(lib, name))).map((path) =>
            path.replace(/(\.rb)?$/, '.rb'),
          ),
        );
      case 'java':
      case 'csharp':
      case 'php': {
        // A member of a class, such as a static import, is one step below what is declared.
        const [whole = '', owner = ''] = prefixes(name.replace(/^\\/, '').replace(/[.\\]/g, '/'));
        const holder = this.#declared.get(owner);
        const isClass = holder !== undefined && parse(holder).name === basename(owner);
        return this.#declared.get(whole) ?? (isClass ? holder : this.#file([relative]));
      }
    }
  }

  #file(paths: string[]): string | undefined {
    return paths.find((path) => this.#files.has(path));
  }

  #module(paths: string[]): string | undefined {
    return paths.map((path) => this.#modules.get(path.replace(/\/$/, ''))).find(Boolean);
  }

  /** A package's name and then a path in it, which may be under `sourceFolder`. */
  #inPackage(name: string, sourceFolder?: string): string | undefined {
    for (const prefix of prefixes(name)) {
      const folder = this.#packages.get(prefix);
      if (folder === undefined) continue;
      const inner = name.slice(prefix.length);
      if (sourceFolder === undefined) return join(folder, inner);
      return this.#module([join(folder, sourceFolder, inner), join(folder, inner)]) ?? folder;
    }
    return undefined;
  }

  #python(from: string, name: string): string | undefined {
    const dots = /^\.*/.exec(name)?.[0].length ?? 0;
    const inner = name.slice(dots).replaceAll('.', '/');
    const folder = dirname(from);
    const isScript = !foldersAbove(from).some((above) => this.#files.has(join(above, '__init__.py')));
    const roots =
      dots > 0 ? [join(folder, '../'.repeat(dots - 1))] : [...(isScript ? [folder] : []), ...this.#roots.python];
    const stems = roots.flatMap((root) =>
      [...prefixes(inner), ...(dots > 0 ? [''] : [])].map((path) => join(root, path)),
    );
    return this.#file(stems.flatMap((stem) => [`${stem}.py`, join(stem, '__init__.py')]));
  }

  #rust(from: string, name: string): string | undefined {
    const [first = '', ...rest] = name.replace(/^::/, '').split('::');
    const own = /(^|\/)(mod|lib|main)\.rs$/.test(from) ? dirname(from) : withoutExtension(from);
    const within = (module: string, path: string[]) =>
      this.#module(
        [...prefixes(path.map((part) => (part === 'super' ? '..' : part)).join('/')), ''].map((inner) =>
          join(module, inner),
        ),
      );
    if (first === 'self') return within(own, rest);
    if (first === 'super') return within(dirname(own), rest);
    const crate =
      first === 'crate'
        ? foldersAbove(from).find((folder) => this.#manifests.has(folder))
        : (this.#packages.get(first) ?? this.#packages.get(first.replaceAll('_', '-')));
    return crate === undefined ? this.#module([join(own, first)]) : within(join(crate, 'src'), rest);
  }
}
