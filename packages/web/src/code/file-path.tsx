/** A path that gives up its folders before its name when room runs short. */
export function FilePath({ path, lines = '' }: { path: string; lines?: string }) {
  const cut = path.replace(/\/$/, '').lastIndexOf('/') + 1;
  return (
    <code className="file-path grow" title={path + lines}>
      <span className="truncate">{path.slice(0, cut)}</span>
      <span className="truncate">
        <strong>{path.slice(cut)}</strong>
        {lines}
      </span>
    </code>
  );
}
