import { withBeat } from './beat.ts';

/** Without a share, it shows only that work goes on. */
export function ProgressBar({ label, share }: { label: string; share?: number }) {
  const now = share === undefined ? undefined : Math.round(share * 100);
  return (
    <div className="progress" role="progressbar" aria-label={label} aria-valuenow={now}>
      <div
        ref={now === undefined ? withBeat : undefined}
        style={{ width: now === undefined ? undefined : `${now}%` }}
      />
    </div>
  );
}
