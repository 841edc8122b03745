import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Mention } from '../../record/schema.ts';
import type { Query } from '../../library/search/query.ts';
import type { StoredFigure } from '../../library/storage/rows.ts';
import { figureEdit } from '../../record/corrections.ts';
import { figureTitle, numberIn } from '../../record/titles.ts';
import { Button } from '../controls/button.tsx';
import { CommitField } from '../controls/commit-field.tsx';
import { Marked, type Lights } from '../controls/marked.tsx';
import { correct, deleteFigure } from '../state/correcting.ts';
import { useOutline, type LoadedFigure } from '../state/library-client.ts';
import { useStore } from '../state/store.ts';
import { correcting, type Choosing } from './focus.ts';
import { LineList } from './line-list.tsx';
import { MentionList } from './mention-list.tsx';
import { PanelList } from './panel-list.tsx';
import { Section } from './section.tsx';
import { TileList } from '../tiles/tile-list.tsx';

/** A caption of more characters than this is folded, to leave the panels in sight. */
const LONG_CAPTION = 420;

interface Props extends Choosing {
  loaded: LoadedFigure;
  lights: Lights;
  onMention: (mention: Mention) => void;
}

export function Inspector({ loaded, lights, onMention, ...choosing }: Props) {
  const { stored } = loaded;
  const { mentions, edited } = stored.figure;
  const isCorrecting = useStore(correcting);
  const tiles = <TileList loaded={loaded} query={lights.text} {...choosing} />;
  return (
    <aside className="inspector" aria-label="About the figure" tabIndex={0}>
      <Section name="Caption" corrected={edited?.includes('caption')}>
        {isCorrecting ? <CaptionFields stored={stored} /> : <CaptionText stored={stored} query={lights.caption} />}
      </Section>
      <PanelList loaded={loaded} query={lights.mentions} onMention={onMention} {...choosing} tiles={tiles} />
      {!stored.figure.panels.some(({ id }) => id === choosing.chosen) && tiles}
      {mentions.length > 0 && (
        <Section name="Mentions" tally={mentions.length}>
          <MentionList mentions={mentions} query={lights.mentions} onShow={onMention} />
        </Section>
      )}
      <LineList stored={stored} query={lights.text} {...choosing} />
      {isCorrecting && (
        <div className="section">
          <Button icon={Trash2} onClick={() => void deleteFigure(stored)}>
            Delete the figure
          </Button>
        </div>
      )}
    </aside>
  );
}

function CaptionText({
  stored: {
    figure: { caption },
  },
  query,
}: {
  stored: StoredFigure;
  query: Query;
}) {
  const [unfolded, setUnfolded] = useState(query.length > 0);
  if (!caption) return <p className="hint">This figure has no caption.</p>;
  const isLong = caption.text.length > LONG_CAPTION;
  return (
    <>
      <p className="caption" data-folded={isLong && !unfolded}>
        <strong>{caption.label}</strong> <Marked text={caption.text} query={query} />
      </p>
      {isLong && (
        <button className="link" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? 'Show less' : 'Show all'}
        </button>
      )}
    </>
  );
}

function CaptionFields({ stored }: { stored: StoredFigure }) {
  const { number, caption } = stored.figure;
  const namesake = useOutline(stored.documentId).find(
    (other) => number && other.number === number && other.id !== stored.id,
  );
  return (
    <div className="fields">
      <CommitField
        multiline
        label="Caption"
        value={caption?.text ?? ''}
        onCommit={(text) => void correct(stored, figureEdit({ caption: text.trim() }))}
      />
      <label className="inline">
        Figure number{' '}
        <CommitField
          label="Figure number"
          value={number ?? ''}
          onCommit={(number) => void correct(stored, figureEdit({ number: numberIn(number) }))}
        />
      </label>
      {namesake && (
        <p className="hint error" role="status">
          There is another {figureTitle(namesake)}, on page {namesake.page}.
        </p>
      )}
    </div>
  );
}
