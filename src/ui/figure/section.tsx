import type { ReactNode } from 'react';

interface Props {
  name: string;
  tally?: number;
  corrected?: boolean;
  /** Stands at the end of the heading. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ name, tally, corrected, aside, children }: Props) {
  return (
    <section className="section">
      <div className="row">
        <h2 className="eyebrow">
          {name} <span className="tally">{tally}</span>
        </h2>
        {corrected && <span className="chip strong">corrected</span>}
        <div className="row end">{aside}</div>
      </div>
      {children}
    </section>
  );
}
