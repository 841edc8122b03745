import { Copy, Download, ScanSearch, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { labelOf, nameOf, type ClassLabel } from '../../record/class-label.ts';
import { panelMentions } from '../../record/panel-mentions.ts';
import type { Query } from '../../library/search/query.ts';
import type { Mention, Modality, Panel } from '../../record/schema.ts';
import { CLASS_NAMES } from '../../record/taxonomy.ts';
import type { StoredFigure } from '../../library/storage/rows.ts';
import { panelEdit, removal } from '../../record/corrections.ts';
import { usersModality } from '../../stages/classes/taught-classes.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { ClassDialog, NEW_CLASS } from '../controls/class-dialog.tsx';
import { ClassOptions } from '../controls/class-options.tsx';
import { CommitField } from '../controls/commit-field.tsx';
import { correct } from '../state/correcting.ts';
import { copyPicture, downloadPicture } from '../state/exporting.ts';
import { useNamedClasses, type LoadedFigure } from '../state/library-client.ts';
import { figurePath, go, hrefOf, route } from '../state/route.ts';
import { useStore, useStorePart } from '../state/store.ts';
import { isUnsureClass, panelName, percent, sureName, TYPE_NAMES } from '../wording.ts';
import { bringIntoView, correcting, pointed, pointing, type Choosing, type Part } from './focus.ts';
import { mergeEdits } from './panel-edits.ts';
import { MentionList } from './mention-list.tsx';
import { ReuseMenu } from './reuse-menu.tsx';
import { Section } from './section.tsx';

interface Props extends Choosing {
  loaded: LoadedFigure;
  /** What to mark in the mentions. */
  query: Query;
  onMention: (mention: Mention) => void;
  /** Shown inside the chosen panel's row. */
  tiles: ReactNode;
}

export function PanelList({ loaded, ...rest }: Props) {
  const { panels, type } = loaded.stored.figure;
  return (
    <Section name="Panels" tally={panels.length} aside={type && <span className="hint">Type: {TYPE_NAMES[type]}</span>}>
      <ul className="panels">
        {panels.map(({ id }, index) => (
          <PanelRow key={id} loaded={loaded} index={index} {...rest} />
        ))}
      </ul>
    </Section>
  );
}

function PanelRow({ loaded, index, chosen, choose, query, onMention, tiles }: Props & { index: number }) {
  const { stored } = loaded;
  const panel = stored.figure.panels[index];
  const { modality } = panel;
  // Those of a figure's only panel stand just below, as the figure's.
  const mentions = stored.figure.panels.length > 1 ? panelMentions(stored.figure.mentions, panel) : [];
  const part: Part = panel.id;
  const isChosen = chosen === part;
  const isLit = useStorePart(pointed, (at) => at === part);
  const isCorrecting = useStore(correcting);
  const name = `panel ${panelName(panel, index)}`;
  return (
    <li ref={isChosen ? bringIntoView : undefined} data-lit={isLit || isChosen} {...pointing(part)}>
      <div className="panel-row">
        <button className="panel-name" aria-expanded={isChosen} onClick={() => choose(isChosen ? null : part)}>
          <span className="letter">{panelName(panel, index)}</span>
          <span className="class-name">
            {modality ? sureName(modality) : 'Not classified'}
            {modality && isUnsureClass(modality) && (
              <small>
                Unsure: {modality.subclass ?? modality.name}, {percent(modality.confidence)}
              </small>
            )}
          </span>
          <span className="hint">
            {panel.edited?.includes('modality')
              ? 'corrected'
              : modality?.untaught
                ? 'taught'
                : modality && !isUnsureClass(modality) && percent(modality.confidence)}
          </span>
        </button>
        <IconButton
          icon={ScanSearch}
          label={`Panels similar to ${name}`}
          onClick={() => go({ like: `${figurePath(stored)}/${panel.id}` })}
        />
        <IconButton icon={Copy} label={`Copy ${name}`} onClick={() => copyPicture(loaded, index)} />
        <IconButton icon={Download} label={`Download ${name}`} onClick={() => downloadPicture(loaded, index)} />
        <ReuseMenu loaded={loaded} panel={index} name={name} />
      </div>
      {isChosen && (
        <div className="panel-detail">
          {isCorrecting && <PanelFields stored={stored} panel={panel} />}
          {panel.caption && <p>{panel.caption}</p>}
          {Boolean(panel.charts?.length) && (
            <a href={hrefOf({ ...route.get(), page: undefined, chart: panel.id })}>The values in this panel</a>
          )}
          {tiles}
          {mentions.length > 0 && <MentionList mentions={mentions} query={query} onShow={onMention} />}
          {modality?.untaught && <p className="hint">Without your lesson: {modality.untaught.name}</p>}
          {modality && <Candidates modality={modality} />}
        </div>
      )}
    </li>
  );
}

function Candidates({ modality }: { modality: Modality }) {
  return [modality, ...modality.alternatives].map(({ code, confidence }) => (
    <div key={code} className="candidate">
      <span>
        {CLASS_NAMES[code]} <code>{code}</code>
      </span>
      <span className="meter">
        <span style={{ width: percent(confidence) }} />
      </span>
      <span>{percent(confidence)}</span>
    </div>
  ));
}

function PanelFields({ stored, panel }: { stored: StoredFigure; panel: Panel }) {
  const { label, modality } = panel;
  const { panels } = stored.figure;
  const others = [...panels.entries()].filter(([, other]) => other !== panel);
  const present = modality && labelOf(modality);
  const named = useNamedClasses(present);
  const [naming, setNaming] = useState(false);
  const setClass = (chosen: ClassLabel | null) => {
    setNaming(false);
    if (chosen) void correct(stored, panelEdit(panel, { modality: usersModality(chosen) }));
  };
  return (
    <>
      <div className="panel-fields">
        <CommitField
          label="Letter"
          value={label ?? ''}
          onCommit={(label) => void correct(stored, panelEdit(panel, { label: label.trim() || null }))}
        />
        <select
          aria-label="Class of the panel"
          value={present ?? ''}
          onChange={({ target }) =>
            target.value === NEW_CLASS ? setNaming(true) : setClass(target.value as ClassLabel)
          }
        >
          {!modality && <option value="">Not classified</option>}
          <ClassOptions named={named} />
          <option value={NEW_CLASS}>New class…</option>
        </select>
        <IconButton
          icon={Trash2}
          label="Delete the panel"
          onClick={() => void correct(stored, removal(panelEdit(panel)))}
        />
      </div>
      {others.length > 0 && (
        <select
          aria-label="Merge with another panel"
          value=""
          onChange={({ target }) => void correct(stored, ...mergeEdits(panel, panels[Number(target.value)]))}
        >
          <option value="">Merge with…</option>
          {others.map(([index, other]) => (
            <option key={other.id} value={index}>
              Panel {panelName(other, index)}
            </option>
          ))}
        </select>
      )}
      {present && (isUnsureClass(modality) || modality.untaught) && (
        <Button onClick={() => setClass(present)}>Confirm {nameOf(present)}</Button>
      )}
      {naming && <ClassDialog title="New class" naming present={present} onClose={setClass} />}
    </>
  );
}
