import { PanelLeft, Plus, Search, X } from 'lucide-react';
import { useRef } from 'react';
import type { Backend } from '../../stages/settings.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { useShortcuts } from '../controls/hooks.ts';
import { engineState } from '../state/engine-client.ts';
import { chooseFiles } from '../state/intake.ts';
import { findDocument } from '../state/library-client.ts';
import { go, resultsOf, route } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import { SettingsMenu } from './settings-menu.tsx';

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
        <SettingsMenu />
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
