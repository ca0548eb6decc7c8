/** True for the folder itself, too. Both paths are normal, and both are absolute or both relative to one folder. */
export const isInside = (folder: string, path: string): boolean =>
  path === folder || folder === '' || path.startsWith(folder === '/' ? folder : `${folder}/`);
