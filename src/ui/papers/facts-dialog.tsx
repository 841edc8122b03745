import type { Article } from '../../record/article.ts';
import { licenceOf } from '../../record/licence.ts';
import { doiIn } from '../../record/paper.ts';
import { Dialog } from '../controls/dialog.tsx';
import { correctHead } from '../state/correcting.ts';

type Fields = { [Name in keyof Article]: { label: string; pattern?: string; read: (typed: string) => Article[Name] } };

const FIELDS: Fields = {
  title: { label: 'Title', read: (typed) => typed },
  authors: { label: 'Authors, with semicolons between them', read: (typed) => typed.split(/\s*;\s*/).filter(Boolean) },
  journal: { label: 'Journal', read: (typed) => typed },
  year: { label: 'Year', pattern: String.raw`\s*\d{4}\s*`, read: Number },
  doi: { label: 'DOI', pattern: String.raw`.*10\.\d{4,9}(\/|%2[Ff])\S+\s*`, read: doiIn },
  licence: { label: 'Licence', read: (typed) => licenceOf(typed.toUpperCase()) ?? typed },
};
const NAMES = Object.keys(FIELDS) as (keyof Article)[];

interface Props {
  documentId: string;
  facts: Partial<Article>;
  onClose: () => void;
}

/** Only what the user changes becomes a correction. An emptied field says that the paper has none. */
export default function FactsDialog({ documentId, facts, onClose }: Props) {
  const shown = (name: keyof Article): string => [facts[name] ?? []].flat().join('; ');
  const finish = (form: FormData | null) => {
    onClose();
    const changes = NAMES.flatMap((name) => {
      const typed = (form?.get(name) as string | undefined)?.trim() ?? shown(name);
      return typed === shown(name) ? [] : [[name, typed ? FIELDS[name].read(typed) : null] as const];
    });
    if (changes.length) void correctHead(documentId, { of: 'source', set: Object.fromEntries(changes) });
  };
  return (
    <Dialog title="The paper’s details" accept="Save" onClose={finish}>
      <div className="fields">
        {NAMES.map((name) => (
          <label key={name}>
            <span className="hint">{FIELDS[name].label}</span>
            <input name={name} defaultValue={shown(name)} pattern={FIELDS[name].pattern} autoComplete="off" />
          </label>
        ))}
      </div>
    </Dialog>
  );
}
