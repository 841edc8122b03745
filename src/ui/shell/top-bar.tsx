import { PanelLeft, Plus, Search, Settings2, X } from 'lucide-react';
import { useRef } from 'react';
import type { Backend, Localiser, Reader, Scans, TypeClassifier } from '../../stages/settings.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { useShortcuts } from '../controls/hooks.ts';
import { Popover } from '../controls/popover.tsx';
import { engineState } from '../state/engine-client.ts';
import { chooseFiles } from '../state/intake.ts';
import { findDocument } from '../state/library-client.ts';
import { prefer, preferences, type Preferences } from '../state/preferences.ts';
import { go, resultsOf, route } from '../state/route.ts';
import { useStore } from '../state/store.ts';

const BACKEND_NAMES: Record<Backend, string> = { webgpu: 'WebGPU', webgl: 'WebGL', wasm: 'WASM' };

interface Props {
  hasLibrary: boolean;
  drawerOpen: boolean;
  onToggleDrawer: () => void;
}

export function TopBar({ hasLibrary, drawerOpen, onToggleDrawer }: Props) {
  return (
    <header className="top-bar" data-library={hasLibrary}>
      {hasLibrary && (
        <IconButton
          className="drawer-button"
          icon={PanelLeft}
          label="Documents"
          aria-expanded={drawerOpen}
          onClick={onToggleDrawer}
        />
      )}
      <a className="brand" href="#">
        <img src={`${import.meta.env.BASE_URL}icon.svg`} alt="" />
        Figlens
      </a>
      {hasLibrary && <SearchField />}
      <div className="row end">
        <BackendChip />
        {hasLibrary && (
          <Button icon={Plus} onClick={chooseFiles}>
            <span className="wide-only">Add files</span>
          </Button>
        )}
        <Popover icon={Settings2} label="Settings">
          <SettingsFields />
        </Popover>
      </div>
    </header>
  );
}

function SearchField() {
  const at = useStore(route);
  const input = useRef<HTMLInputElement>(null);
  useShortcuts({ '/': () => input.current?.select() });
  const type = (q: string) => {
    const refining = at.q && !at.figure && !at.page;
    go({ ...resultsOf(at), view: undefined, like: undefined, q }, refining ? 'replace' : 'push');
  };
  const scope = findDocument(at.doc) ? 'this document' : 'text in figures, captions and mentions';
  return (
    <div className="search" role="search">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder={`Search ${scope}`}
        spellCheck={false}
        value={at.q ?? ''}
        onChange={({ target }) => type(target.value)}
      />
      {at.q ? <IconButton icon={X} label="Clear the search" onClick={() => type('')} /> : <kbd aria-hidden>/</kbd>}
    </div>
  );
}

function BackendChip() {
  const state = useStore(engineState);
  const backend = state && 'backend' in state ? state.backend : undefined;
  return (
    <span className="backend" role="status" data-backend={backend} title="What the models run on, on this device">
      {backend ? (
        <span>
          <span className="wide-only">Runs on </span>
          {BACKEND_NAMES[backend]}
        </span>
      ) : state ? (
        'Stopped'
      ) : (
        'Loading models…'
      )}
    </span>
  );
}

function SettingsFields() {
  const { theme, reader, localiser, typeClassifier, scans } = useStore(preferences);
  return (
    <div className="fields">
      <label>
        Appearance
        <select value={theme} onChange={({ target }) => prefer({ theme: target.value as Preferences['theme'] })}>
          <option value="system">Like the system</option>
          <option value="light">Light</option>
          <option value="dark">Dark</option>
        </select>
      </label>
      <label>
        Text reader
        <select value={reader} onChange={({ target }) => prefer({ reader: target.value as Reader })}>
          <option value="auto">Automatic</option>
          <option value="tesseract">tesseract.js alone</option>
        </select>
      </label>
      <label>
        Text localiser
        <select value={localiser} onChange={({ target }) => prefer({ localiser: target.value as Localiser })}>
          <option value="fast">Fast</option>
          <option value="full-resolution">Full resolution (Almakky 2020)</option>
        </select>
      </label>
      <label>
        Figure type
        <select
          value={typeClassifier}
          onChange={({ target }) => prefer({ typeClassifier: target.value as TypeClassifier })}
        >
          <option value="panels">From its panels</option>
          <option value="kim">Multi-model (Kim 2011)</option>
          <option value="kim-svm">SVM (Kim 2011)</option>
          <option value="kim-rules">Rules (Kim 2011)</option>
        </select>
      </label>
      <label>
        Scans
        <select value={scans} onChange={({ target }) => prefer({ scans: target.value as Scans })}>
          <option value="captions">Read their captions</option>
          <option value="all">Read all, for mentions (slow)</option>
        </select>
      </label>
      <p className="hint">The last four apply to files that you add or analyse again.</p>
    </div>
  );
}
