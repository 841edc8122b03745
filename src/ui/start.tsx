import { createRoot } from 'react-dom/client';
import { App } from './shell/app';
import { Crash } from './shell/crash';
import { startAnalysing } from './state/analysis';
import { resumeRecomputing } from './state/correcting';
import { engineHasFailed, retryEngine, warmUp } from './state/engine-client';
import { purgeOldRemovals } from './state/housekeeping';
import { report } from './state/notices';
import { keepOfflineCopy } from './state/offline';

export function start(root: HTMLElement): void {
  createRoot(root).render(
    <Crash>
      <App onPainted={startBackgroundWork} />
    </Crash>,
  );
}

function startBackgroundWork(): void {
  startAnalysing();
  // The offline copy waits for the models, so that the two do not compete for the connection.
  void warmUp().then(keepOfflineCopy);
  purgeOldRemovals()
    .then(() => resumeRecomputing())
    .catch(report('The library could not be read'));
  addEventListener('online', () => engineHasFailed() && retryEngine());
}
