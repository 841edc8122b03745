import { Crop, ImagePlus, RotateCw, Scissors, SquareDashed, Type } from 'lucide-react';
import { useState } from 'react';
import {
  boundsOf,
  intersection,
  invert,
  mapBox,
  mapPoint,
  mapQuad,
  quadOf,
  type Box,
  type Point,
  type Quad,
} from '../../core/geometry.ts';
import { figureTitle } from '../../record/titles.ts';
import type { Query } from '../../library/search/query.ts';
import type { StoredAssets, StoredFigure } from '../../library/storage/rows.ts';
import { roundBox, roundQuad } from '../../record/coordinates.ts';
import { lineEdit, panelEdit, removal } from '../../record/corrections.ts';
import { Button } from '../controls/button.tsx';
import { useBlobUrl, useShortcuts } from '../controls/hooks.ts';
import { Heatmap } from '../stage/heatmap.tsx';
import { HitMarks } from '../stage/hit-marks.tsx';
import { ShapeEditor } from '../stage/shape-editor.tsx';
import { Stage } from '../stage/stage.tsx';
import { correct, correctLatest, turnFigure } from '../state/correcting.ts';
import type { LoadedFigure } from '../state/library-client.ts';
import { preferences } from '../state/preferences.ts';
import { go, type Route } from '../state/route.ts';
import { useStore } from '../state/store.ts';
import { correcting, type Choosing } from './focus.ts';
import { wordSelection } from '../stage/word-selection.ts';
import { halvingStroke, splitEdits } from './panel-edits.ts';
import { OverlayControls } from './overlay-controls.tsx';
import { LineOverlay, PanelOverlay, PointedTag } from './overlays.tsx';
import { Ruler, RulerButton } from '../tiles/ruler.tsx';
import { tileAddition } from '../tiles/tile-edits.ts';
import { TileEditor, TileOverlay } from '../tiles/tile-overlay.tsx';

/** A drawn line this much taller than wide is taken to read upwards, as the title of a y axis does. */
const UPRIGHT_SHAPE = 2;
/** A crop is tight on its ink, so it is shown on a slightly larger sheet. */
const MAT = 12;

interface Props extends Choosing {
  at: Route;
  loaded: LoadedFigure;
  query: Query;
}

export function FigureStage({ at, loaded: { stored, assets }, query, chosen, choose }: Props) {
  const { showHeatmap, showText, showPanels, showTiles } = useStore(preferences);
  const isCorrecting = useStore(correcting);
  const [tool, setTool] = useState<'panel' | 'tile' | 'line' | 'split' | null>(null);
  const isOn = (...kinds: (typeof tool)[]) => isCorrecting && kinds.includes(tool);
  useShortcuts({ Escape: isCorrecting && tool ? () => setTool(null) : undefined }, { first: true });
  const url = useBlobUrl(assets?.crop, stored.assetsId);
  if (!assets)
    return (
      <div className="empty">
        <p>The figure has not been cropped yet.</p>
      </div>
    );
  const { figure } = stored;
  const toCrop = invert(assets.toRecord);

  const draw = async (box: Box) => {
    setTool(null);
    if (tool === 'tile') return void correctLatest(stored, tileAddition(mapBox(assets.toRecord, box)));
    const [a, b, c, d] = quadOf(box);
    const quad: Quad = box[3] - box[1] > UPRIGHT_SHAPE * (box[2] - box[0]) ? [d, a, b, c] : [a, b, c, d];
    const step = await correct(
      stored,
      tool === 'panel'
        ? { of: 'panels', adds: true, set: { box: roundBox(mapBox(assets.toRecord, box)) } }
        : { of: 'text', adds: true, set: { quad: roundQuad(mapQuad(assets.toRecord, quad)) } },
    );
    choose(step?.corrections[0].part ?? null);
  };
  const split = (stroke: Point[]) => {
    const edits = splitEdits(figure.panels, stroke);
    if (!edits.length) return;
    setTool(null);
    void correct(stored, ...edits);
  };
  const chooseAt = (target: Element) => choose(target.closest('[data-part]')?.getAttribute('data-part') ?? null);
  const toolProps = (kind: typeof tool) => ({
    'aria-pressed': tool === kind,
    onClick: () => setTool(tool === kind ? null : kind),
  });
  return (
    <div className="viewer">
      <div className="toolbar">
        <OverlayControls />
        <RulerButton figure={figure} chosen={chosen} />
        {isCorrecting && (
          <div className="row end">
            <Button look="quiet" icon={SquareDashed} {...toolProps('panel')}>
              Add panel
            </Button>
            <Button look="quiet" icon={Scissors} {...toolProps('split')}>
              Split
            </Button>
            <Button look="quiet" icon={ImagePlus} {...toolProps('tile')}>
              Add tile
            </Button>
            <Button look="quiet" icon={Type} {...toolProps('line')}>
              Add text
            </Button>
            <Button look="quiet" icon={Crop} onClick={() => go({ ...at, page: String(figure.page) })}>
              Adjust crop
            </Button>
            <Button look="quiet" icon={RotateCw} onClick={() => void turnFigure(stored)}>
              Turn
            </Button>
          </div>
        )}
      </div>
      <Stage
        key={assets.id}
        label={figureTitle(figure)}
        size={assets}
        mat={MAT}
        onDraw={isOn('panel', 'tile', 'line') ? (box) => void draw(box) : undefined}
        lasso={
          isOn('split')
            ? { always: true, onClose: (stroke) => split(stroke.map((it) => mapPoint(assets.toRecord, it))) }
            : undefined
        }
        hint={isOn('split') ? 'Draw a line through a panel, or press Enter to halve the chosen one' : undefined}
        onKey={({ key }) =>
          key === 'Enter' &&
          isOn('split') &&
          split(halvingStroke(figure.panels.find(({ id }) => id === chosen) ?? figure.panels[0]))
        }
        words={isCorrecting ? undefined : wordSelection(figure.text, toCrop)}
        onTap={chooseAt}
      >
        <image href={url} width={assets.width} height={assets.height} />
        {showHeatmap && <Heatmap assets={assets} />}
        <PanelOverlay panels={figure.panels} toCrop={toCrop} shown={showPanels} chosen={chosen} />
        <TileOverlay {...{ stored, assets, chosen, query }} shown={showTiles} />
        <HitMarks lines={figure.text} query={query} toCrop={toCrop} />
        <LineOverlay lines={figure.text} toCrop={toCrop} shown={showText} chosen={chosen} selectable={!isCorrecting} />
        {isOn(null) && <PartEditor key={chosen} stored={stored} assets={assets} chosen={chosen} onTap={chooseAt} />}
        {isOn(null) && <TileEditor key={`tile ${chosen}`} {...{ stored, assets, chosen }} onTap={chooseAt} />}
        <PointedTag figure={figure} toCrop={toCrop} />
        {tool === null && <Ruler figure={figure} assets={assets} />}
      </Stage>
    </div>
  );
}

function PartEditor({
  stored,
  assets,
  chosen,
  onTap,
}: Pick<Choosing, 'chosen'> & { onTap: (target: Element) => void; stored: StoredFigure; assets: StoredAssets }) {
  const { toRecord } = assets;
  const within: Box = [0, 0, assets.width, assets.height];
  const panel = stored.figure.panels.find(({ id }) => id === chosen);
  const line = stored.figure.text.find(({ id }) => id === chosen);
  if (panel) {
    const { box } = panel;
    return (
      <ShapeEditor
        label="The panel's box"
        onTapBeneath={onTap}
        quad={quadOf(mapBox(invert(toRecord), box))}
        within={within}
        onChange={(to) =>
          correct(stored, panelEdit(panel, { box: roundBox(mapBox(toRecord, intersection(boundsOf(to), within))) }))
        }
        onDelete={() => void correct(stored, removal(panelEdit(panel)))}
      />
    );
  }
  if (!line) return null;
  const { quad } = line;
  return (
    <ShapeEditor
      label="The text's region"
      quad={mapQuad(invert(toRecord), quad)}
      within={within}
      onChange={(to) => correct(stored, lineEdit(line, { quad: roundQuad(mapQuad(toRecord, to)) }))}
      onDelete={() => void correct(stored, removal(lineEdit(line)))}
    />
  );
}
