import { renewal } from '../state/features.ts';
import { useStore } from '../state/store.ts';
import { ProgressBar } from './progress-bar.tsx';

/** Fills the view during work that needs the panels' features, and so may first have to renew them. */
export function Working({ label, share }: { label: string; share?: number }) {
  const renewed = useStore(renewal);
  return (
    <div className="empty late">
      <p role="status">
        {renewed === null ? `${label}…` : 'The classifier is new, so it looks at each panel once more…'}
      </p>
      <ProgressBar label={label} share={renewed ?? share} />
    </div>
  );
}
