import { useVirtualizer } from '@tanstack/react-virtual';
import {
  ArchiveRestore,
  ChartScatter,
  CircleAlert,
  CirclePause,
  Clock,
  Copy,
  Ellipsis,
  FolderOpen,
  GraduationCap,
  LayoutGrid,
  Lock,
  Save,
  Table2,
  Trash2,
} from 'lucide-react';
import { Spinner } from '../controls/spinner.tsx';
import { useState } from 'react';
import { sum } from '../../core/collections.ts';
import { count } from '../../core/count.ts';
import type { StoredDocument } from '../../library/storage/rows.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Popover } from '../controls/popover.tsx';
import { paperTitle } from '../papers/naming.ts';
import { PaperLabel } from '../papers/paper-label.tsx';
import { activities } from '../state/analysis.ts';
import { removeDocuments, chooseLibrary, saveLibrary } from '../state/housekeeping.ts';
import { chooseFolder } from '../state/intake.ts';
import { library, useLessonStanding, useLibrary } from '../state/library-client.ts';
import { ALL_TABLES, hrefOf, resultsOf, type Route } from '../state/route.ts';
import { useStorePart } from '../state/store.ts';
import { byteSize } from '../wording.ts';

const ROW_HEIGHT = 45;
const TOOLS = [
  { view: 'map', name: 'Map', Icon: ChartScatter },
  { view: 'duplicates', name: 'Matching images', Icon: Copy },
  { view: 'teach', name: 'Teach', Icon: GraduationCap },
];

export function Sidebar({ at, all }: { at: Route; all: StoredDocument[] }) {
  const counts = useLibrary('counts', () => library.figureCounts());
  const [list, setList] = useState<HTMLElement | null>(null);
  const rows = useVirtualizer({
    count: all.length,
    getScrollElement: () => list,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const tables = sum(all, ({ head }) => head?.tables?.length ?? 0);
  const link = (doc?: string, table?: string) => ({
    href: hrefOf({ ...resultsOf(at), doc, table, view: undefined, like: undefined }),
    'aria-current': !at.view && at.doc === doc && (doc || !at.table === !table) ? ('page' as const) : undefined,
  });
  return (
    <nav className="sidebar" aria-label="Library">
      <a className="entry" {...link()}>
        <LayoutGrid />
        <span className="name">All figures</span>
        <span className="tally">
          {counts && [...counts.values()].reduce((sum, n) => sum + n, 0).toLocaleString('en')}
        </span>
      </a>
      {tables > 0 && (
        <a className="entry" {...link(undefined, ALL_TABLES)}>
          <Table2 />
          <span className="name">All tables</span>
          <span className="tally">{tables.toLocaleString('en')}</span>
        </a>
      )}
      {TOOLS.map(({ view, name, Icon }) => (
        <a key={view} className="entry" href={hrefOf({ view })} aria-current={at.view === view ? 'page' : undefined}>
          <Icon />
          {name}
        </a>
      ))}
      <h2 className="eyebrow">{count(all.length, 'document')}</h2>
      <div className="documents" ref={setList}>
        <ul style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const { id } = all[index];
            return (
              <li key={id} style={{ top: start }}>
                <a className="entry" title={paperTitle(all[index])} {...link(id)}>
                  <PaperLabel document={all[index]} all={all} />
                  <span className="tally">
                    <Standing document={all[index]} figures={counts && (counts.get(id) ?? 0)} />
                  </span>
                </a>
              </li>
            );
          })}
        </ul>
      </div>
      <LibraryFooter all={all} />
    </nav>
  );
}

function Standing({ document: { id, status }, figures }: { document: StoredDocument; figures: number | undefined }) {
  const isActive = useStorePart(activities, (all) => Boolean(all[id]));
  switch (status) {
    case 'done':
      return figures;
    case 'waiting':
      return isActive ? <Spinner label="being analysed" /> : <Clock role="img" aria-label="waiting" />;
    case 'cancelled':
      return <CirclePause role="img" aria-label="cancelled" />;
    case 'locked':
      return <Lock role="img" aria-label="needs a password" />;
    case 'failed':
      return <CircleAlert className="error" role="img" aria-label="failed" />;
  }
}

function LibraryFooter({ all }: { all: StoredDocument[] }) {
  const [confirming, setConfirming] = useState(false);
  const used = useLibrary(
    'storage',
    async () => navigator.storage?.estimate().catch(() => null),
    ({ entry }) => entry,
  )?.usage;
  const hasLesson = (useLessonStanding() ?? 'none') !== 'none';
  const confirm = (fields: FormData | null) => {
    setConfirming(false);
    if (fields) void removeDocuments(all);
  };
  return (
    <div className="sidebar-foot">
      <p className="hint">{used === undefined ? 'Kept in this tab' : `${byteSize(used)} on this device`}</p>
      <Popover icon={Ellipsis} label="Library actions">
        <Button look="quiet" icon={FolderOpen} onClick={() => void chooseFolder()}>
          Add a folder…
        </Button>
        <Button look="quiet" icon={Save} onClick={saveLibrary}>
          Save the library to a file
        </Button>
        <Button look="quiet" icon={ArchiveRestore} onClick={() => void chooseLibrary()}>
          Restore from a file…
        </Button>
        <Button look="quiet" icon={Trash2} onClick={() => setConfirming(true)}>
          Remove all documents…
        </Button>
      </Popover>
      {confirming && (
        <Dialog title="Empty the library?" accept="Remove all" onClose={confirm}>
          <p>
            This removes {count(all.length, 'document')} from this browser, with all figures and corrections. Your own
            files are not touched.
          </p>
          {hasLesson && (
            <p>What you taught stays, with its pictures of examples. To remove it too, forget it in Teach.</p>
          )}
        </Dialog>
      )}
    </div>
  );
}
