import { useEffect, useLayoutEffect, useState } from 'react';
import { useShortcuts } from '../controls/hooks.ts';
import { ProgressBar } from '../controls/progress-bar.tsx';
import { Workbench } from '../results/workbench.tsx';
import { travel } from '../state/correcting.ts';
import { opening } from '../state/intake.ts';
import { documents, findDocument } from '../state/library-client.ts';
import { prefer, preferences } from '../state/preferences.ts';
import { go, route } from '../state/route.ts';
import { useStore, useStorePart } from '../state/store.ts';
import { Banners } from './banners.tsx';
import { FileTarget } from './file-target.tsx';
import { Notices } from './notices.tsx';
import { PasswordDialog } from './password-dialog.tsx';
import { Sidebar } from './sidebar.tsx';
import { SkipLinks } from './skip-links.tsx';
import { Tools } from './tools.tsx';
import { TopBar } from './top-bar.tsx';
import { Welcome } from './welcome.tsx';

export function App({ onPainted }: { onPainted: () => void }) {
  const at = useStore(route);
  const all = useStore(documents);
  const arriving = useStore(opening);
  const theme = useStorePart(preferences, ({ theme }) => theme);
  const { hadDocuments } = preferences.get();
  // On a narrow screen the list of documents is a drawer, which any navigation closes.
  const [drawerOpenAt, setDrawerOpenAt] = useState<object | null>(null);
  const drawerOpen = drawerOpenAt === at;
  const hasLibrary = Boolean(all?.length);
  // A lesson can be imported, exported or forgotten in an empty library too.
  const showsTool = !arriving && (at.view === 'teach' || (['map', 'duplicates'].includes(at.view ?? '') && hasLibrary));
  const name = findDocument(at.doc)?.name;

  useEffect(() => void setTimeout(onPainted), [onPainted]);
  useEffect(() => void (document.title = name ? `${name} · Figlens` : 'Figlens'), [name]);
  useLayoutEffect(() => document.documentElement.setAttribute('data-theme', theme), [theme]);
  useEffect(() => void (all && prefer({ hadDocuments: hasLibrary })), [all, hasLibrary]);
  useShortcuts({
    'Mod+z': () => void travel('undo'),
    'Mod+Shift+z': () => void travel('redo'),
    'Mod+y': () => void travel('redo'),
    ...(hasLibrary && { a: () => go({}), m: () => go({ view: 'map' }), t: () => go({ view: 'teach' }) }),
  });
  // What had the focus may have gone with the last view, and a link in the list lies far from the new one.
  useEffect(() => {
    const isAstray = document.activeElement === document.body || document.activeElement?.closest('.sidebar');
    if (isAstray && (at.view ?? at.doc ?? at.figure ?? at.like)) document.querySelector('main')?.focus();
  }, [at.view, at.doc, at.figure, at.like]);

  return (
    <div className="app">
      {hasLibrary && <SkipLinks />}
      <TopBar
        hasLibrary={hasLibrary}
        drawerOpen={drawerOpen}
        onToggleDrawer={() => setDrawerOpenAt(drawerOpen ? null : at)}
      />
      <Banners />
      <div className="columns" data-drawer={drawerOpen} data-figure={Boolean(at.figure)}>
        <main id="main" tabIndex={-1}>
          {arriving ? (
            <div className="empty">
              <h1>Opening {arriving.name}</h1>
              <ProgressBar label="Opening" />
            </div>
          ) : showsTool && !at.figure ? null : all?.length ? (
            <Workbench at={at} all={all} />
          ) : (
            (all || !hadDocuments) && <Welcome />
          )}
          {showsTool && <Tools at={at} />}
        </main>
        {all && hasLibrary && <Sidebar at={at} all={all} />}
        <div className="scrim" onClick={() => setDrawerOpenAt(null)} />
      </div>
      <FileTarget />
      <PasswordDialog />
      <Notices />
    </div>
  );
}
