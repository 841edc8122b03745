import { PencilLine } from 'lucide-react';
import type { Figure, Panel } from '../../record/schema.ts';
import { figureTitle } from '../../record/titles.ts';
import { hitQuads, rangesIn } from '../../library/search/query.ts';
import type { Hit } from '../../library/search/search.ts';
import { Marked, type Lights } from '../controls/marked.tsx';
import { usePaperName } from '../papers/naming.ts';
import { useDocumentName, useFigure } from '../state/library-client.ts';
import { figurePath, hrefOf, type Route } from '../state/route.ts';
import { keyOf, selection, setSelected } from '../state/selection.ts';
import { useStorePart } from '../state/store.ts';
import { isUnsureClass, percent, sureName } from '../wording.ts';
import { Thumbnail } from './thumbnail.tsx';
import { FoundTiles } from '../tiles/found-tiles.tsx';

/** How much of the text before a hit is shown, in characters. */
const LEAD_IN = 30;

export function FigureCard({ at, hit, lights }: { at: Route; hit: Hit; lights: Lights }) {
  const loaded = useFigure(hit);
  const documentName = useDocumentName(hit.documentId);
  const paper = usePaperName(hit.documentId);
  const selected = useStorePart(selection, (all) => all.has(keyOf(hit)));
  if (!loaded) return <div className="card" />;
  const { figure, corrections } = loaded.stored;
  const panels = figure.panels.filter(({ id }) => hit.panels?.includes(id) ?? true);
  const lone = hit.similarity === undefined ? undefined : panels.at(0);
  const title = figureTitle(figure) + (lone?.label ? ` ${lone.label}` : '');
  const found = new Set(figure.text.filter((line) => hitQuads(line, lights.text).length).map(({ text }) => text));
  const { text, field } = excerptOf(figure, lone, lights);
  return (
    <article className="card" data-selected={selected}>
      <div className="plate">
        <Thumbnail loaded={loaded} query={lights.text} marked={hit.panels ? panels : []} only={lone} />
        <FoundTiles loaded={loaded} panels={panels} query={lights.text} />
      </div>
      <div className="card-text">
        <div className="card-title">
          <h2>
            <a href={hrefOf({ ...at, figure: figurePath(hit) })}>{title}</a>
          </h2>
          {corrections.length > 0 && <PencilLine role="img" aria-label="corrected" />}
          <span className="hint">{at.doc ? `page ${figure.page}` : paper}</span>
        </div>
        <p className="excerpt">
          {field === 'mentions' && <em>Mentioned: </em>}
          {text ? <Marked text={text} query={lights[field]} /> : <em>No caption</em>}
        </p>
        <div className="chips">
          {hit.similarity !== undefined && <span className="chip strong">{percent(hit.similarity)} alike</span>}
          {[...found].map((text) => (
            <mark key={text} className="chip">
              {text}
            </mark>
          ))}
          <ClassChips panels={panels} />
        </div>
      </div>
      <label className="tick">
        <input
          type="checkbox"
          aria-label={`Select ${title} of ${documentName}`}
          checked={selected}
          onChange={() => setSelected([hit], !selected)}
        />
      </label>
    </article>
  );
}

function ClassChips({ panels }: { panels: Panel[] }) {
  const chips = new Map<string, { unsure: boolean; panels: number }>();
  for (const { modality } of panels) {
    if (!modality) continue;
    const unsure = isUnsureClass(modality);
    const name = sureName(modality) + (unsure && modality.sure ? ' (unsure)' : '');
    chips.set(name, { unsure, panels: (chips.get(name)?.panels ?? 0) + 1 });
  }
  return [...chips]
    .sort(([, a], [, b]) => Number(a.unsure) - Number(b.unsure) || b.panels - a.panels)
    .map(([name, { unsure, panels }]) => (
      <span key={name} className="chip" data-unsure={unsure}>
        {name}
        {panels > 1 && <small> ×{panels}</small>}
      </span>
    ));
}

/** The caption, or a mention if only that holds a hit, from shortly before the first hit. */
function excerptOf(figure: Figure, panel: Panel | undefined, lights: Lights): { text: string; field: keyof Lights } {
  const caption = { text: panel?.caption ?? figure.caption?.text ?? '', field: 'caption' as const };
  for (const { text, field } of [
    caption,
    ...figure.mentions.map(({ text }) => ({ text, field: 'mentions' as const })),
  ]) {
    const start = rangesIn(text, lights[field], 'exact').at(0)?.[0];
    if (start === undefined) continue;
    return { text: start > 2 * LEAD_IN ? `…${text.slice(text.lastIndexOf(' ', start - LEAD_IN) + 1)}` : text, field };
  }
  return caption;
}
