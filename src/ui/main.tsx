import '@fontsource-variable/inter/wght.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/sidebar.css';
import './styles/shell.css';
import './styles/welcome.css';
import './styles/results.css';
import './styles/papers.css';
import './styles/inspector.css';
import './styles/figure.css';
import './styles/stage.css';
import './styles/touch.css';
import { messageOf } from '../core/errors.ts';
import { missingEssentials } from './support.ts';

const root = document.getElementById('root') as HTMLElement;

function refuse(message: string): void {
  root.replaceChildren(
    Object.assign(document.createElement('p'), { className: 'refusal', role: 'alert', textContent: message }),
  );
}

// The rest is imported only now, because merely loading it starts a worker.
const missing = missingEssentials();
if (missing.length)
  refuse(`Figlens needs ${missing.join(', ')}. Open it in a current Chrome, Edge, Firefox or Safari.`);
else
  import('./start.tsx')
    .then(({ start }) => start(root))
    .catch((error: unknown) => refuse(`Figlens could not start. ${messageOf(error)}`));
