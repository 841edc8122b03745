import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import { compareAfterAnalysing } from './duplicates/comparing.ts';
import { Crash } from './shell/crash.tsx';
import { startAnalysing } from './state/analysis.ts';
import { resumeRecomputing } from './state/recomputing.ts';
import { engineHasFailed, retryEngine, showBackend, warmUp } from './state/engine-client.ts';
import { library } from './state/library-client.ts';
import { preferences } from './state/preferences.ts';
import { startRenewing } from './state/renewing.ts';
import { report } from './state/notices.ts';
import { keepOfflineCopy } from './state/offline.ts';

export function start(root: HTMLElement): void {
  createRoot(root).render(
    <Crash>
      <App onPainted={startBackgroundWork} />
    </Crash>,
  );
}

function startBackgroundWork(): void {
  startAnalysing();
  compareAfterAnalysing();
  // Whoever comes back may only want to look. The offline copy waits, so as not to compete for the connection.
  void (preferences.get().hadDocuments ? showBackend() : warmUp()).then(keepOfflineCopy);
  startRenewing();
  Promise.all([resumeRecomputing(), library.resumeRelabelling()]).catch(report('The library could not be read'));
  addEventListener('online', () => engineHasFailed() && retryEngine());
}
