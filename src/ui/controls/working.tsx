import { ProgressBar } from './progress-bar.tsx';

/** Fills the view during work that takes a while. */
export function Working({ label, share }: { label: string; share?: number }) {
  return (
    <div className="empty late">
      <p role="status">{label}…</p>
      <ProgressBar label={label} share={share} />
    </div>
  );
}
