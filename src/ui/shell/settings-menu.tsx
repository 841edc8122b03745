import { Gauge, Settings2 } from 'lucide-react';
import { useState } from 'react';
import type { Localiser, Reader, Scans, TypeClassifier } from '../../stages/settings.ts';
import { Button } from '../controls/button.tsx';
import { Popover } from '../controls/popover.tsx';
import { prefer, preferences, type Preferences } from '../state/preferences.ts';
import { useStore } from '../state/store.ts';
import { DeviceCheck } from './device-check.tsx';

export function SettingsMenu() {
  const [checking, setChecking] = useState(false);
  return (
    <>
      <Popover icon={Settings2} label="Settings">
        <SettingsFields />
        <Button look="quiet" icon={Gauge} onClick={() => setChecking(true)}>
          Check this device
        </Button>
      </Popover>
      {checking && <DeviceCheck onClose={() => setChecking(false)} />}
    </>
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
