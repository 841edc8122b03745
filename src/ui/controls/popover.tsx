import type { LucideIcon } from 'lucide-react';
import { useId, useRef, type ReactNode } from 'react';
import { IconButton } from './button.tsx';

const GAP = 6;
/** As in the style sheet. */
const WIDTH = 272;

/** A button that opens a small sheet beside it. A click on any button within closes the sheet. */
export function Popover({ icon, label, children }: { icon: LucideIcon; label: string; children: ReactNode }) {
  const id = useId();
  const sheet = useRef<HTMLDivElement>(null);
  const placeBeside = ({ top, bottom, right }: DOMRect) => {
    const below = bottom < innerHeight / 2;
    Object.assign(sheet.current?.style ?? {}, {
      left: `${Math.max(GAP, right - WIDTH)}px`,
      top: below ? `${bottom + GAP}px` : 'auto',
      bottom: below ? 'auto' : `${innerHeight - top + GAP}px`,
    });
  };
  return (
    <>
      <IconButton
        icon={icon}
        label={label}
        popoverTarget={id}
        onClick={(event) => placeBeside(event.currentTarget.getBoundingClientRect())}
      />
      <div
        ref={sheet}
        id={id}
        popover="auto"
        role="group"
        aria-label={label}
        className="popover"
        onClick={({ target }) => (target as Element).closest('button') && sheet.current?.hidePopover()}
      >
        {children}
      </div>
    </>
  );
}
