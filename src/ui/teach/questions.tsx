import { useState } from 'react';
import type { Relabelling } from '../../library/teaching/propose-lesson.ts';
import { nameOf, type ClassLabel } from '../../record/class-label.ts';
import { Button } from '../controls/button.tsx';
import { PanelPicture } from '../results/panel-picture.tsx';
import { changeMany } from '../state/correcting.ts';
import { library, useLibrary } from '../state/library-client.ts';
import { panelPath, type Route } from '../state/route.ts';
import { propose } from '../state/teaching.ts';

/** The panels that the lesson is least sure of. Each answer is the user's own label. They stay put while answered. */
export function Questions({ at }: { at: Route }) {
  const questions = useLibrary(
    'questions',
    () => library.questions(),
    () => false,
  );
  const [answers, setAnswers] = useState<Partial<Record<string, ClassLabel>>>({});
  if (!questions?.length) return null;
  const answer = (question: Relabelling, label: ClassLabel) => {
    setAnswers({ ...answers, [panelPath(question)]: label });
    void changeMany(() => library.setClasses([{ ...question, label }]));
  };
  return (
    <section aria-label="Doubtful panels">
      <div className="row">
        <h2>Figlens is unsure of these</h2>
        <Button disabled={!Object.keys(answers).length} onClick={() => void propose()}>
          Learn from my answers
        </Button>
      </div>
      <ul>
        {questions.map((question) => (
          <li key={panelPath(question)} className="proposed question">
            <PanelPicture at={at} panel={question} />
            <div className="row tight" role="group" aria-label={`Is this ${nameOf(question.to)}?`}>
              <span className="hint">{nameOf(question.to)}?</span>
              {Object.entries({ Yes: question.to, No: question.from }).map(([name, label]) => (
                <Button
                  key={name}
                  aria-pressed={answers[panelPath(question)] === label}
                  onClick={() => answer(question, label)}
                >
                  {name}
                </Button>
              ))}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
