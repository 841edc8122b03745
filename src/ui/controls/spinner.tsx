import { LoaderCircle } from 'lucide-react';
import { withBeat } from './beat.ts';

export function Spinner({ label }: { label?: string }) {
  return <LoaderCircle ref={withBeat} className="spin" {...(label && { role: 'img', 'aria-label': label })} />;
}
