import { Lock } from 'lucide-react';
import { Badge } from '../ui/status.js';

export const ProtectedPaths = ({ paths }: { paths: string[] }) => (
  <p className="row wrap">
    <Badge label="Read-only" icon={Lock} />
    <code>{paths.join(', ')}</code>
  </p>
);
