import { FileUp, ShieldCheck } from 'lucide-react';
import { Button } from '../controls/button.tsx';
import { chooseLibrary } from '../state/housekeeping.ts';
import { addExample, chooseFiles, chooseFolder } from '../state/intake.ts';
import { report } from '../state/notices.ts';
import { chooseLesson } from '../state/teaching.ts';
import { Specimen } from './specimen.tsx';

const STEPS = [
  ['Crop', 'Every figure, with its caption and the sentences that cite it.'],
  ['Classify', 'Each panel, in 30 classes: blots, micrographs, charts, scans.'],
  ['Read', 'The text inside the artwork, so that you can search for it.'],
  ['Export', 'Records, spreadsheets, data sets, or a picture with its citation.'],
];

export function Welcome() {
  return (
    <div className="welcome">
      <div className="pitch">
        <h1>Find any figure by what it shows and says</h1>
        <p className="lead">Figlens turns biomedical papers into a searchable library of their figures.</p>
        <div className="drop-zone">
          <p>
            <FileUp /> <strong>Drop PDFs, pictures or a folder anywhere</strong>
          </p>
          <div className="row">
            <Button look="primary" onClick={chooseFiles}>
              Choose files
            </Button>
            <Button onClick={() => void addExample().catch(report('The example could not be loaded'))}>
              Try an example
            </Button>
          </div>
          <p className="hint">
            Or paste a picture,{' '}
            <button className="link" onClick={() => void chooseFolder()}>
              choose a folder
            </button>
            ,{' '}
            <button className="link" onClick={() => void chooseLibrary()}>
              restore a saved library
            </button>{' '}
            or{' '}
            <button className="link" onClick={() => void chooseLesson()}>
              import a lesson
            </button>
            .
          </p>
        </div>
        <p className="privacy">
          <ShieldCheck />{' '}
          <span>
            <strong>Your files never leave this device.</strong> All the work is done in your browser, even offline.
          </span>
        </p>
      </div>
      <Specimen />
      <ol className="steps">
        {STEPS.map(([name, text]) => (
          <li key={name}>
            <strong>{name}</strong>
            {text}
          </li>
        ))}
      </ol>
    </div>
  );
}
