import { describe, expect, it } from 'vitest';
import { certainModality } from '../../src/stages/classes/modality.ts';
import { quadOf, type Box } from '../../src/core/geometry.ts';
import type { Figure } from '../../src/record/schema.ts';
import { DEFAULT_SETTINGS } from '../../src/stages/settings.ts';
import { applyCorrection, type Correction } from '../../src/library/corrections/corrections.ts';
import { recompute, type RecomputeEngine } from '../../src/library/corrections/recompute.ts';
import { newStoredFigure } from '../../src/library/storage/results.ts';
import { dragGrip } from '../../src/ui/stage/shapes.ts';
import { analysed, assets, figure, LEFT, line, panel, RIGHT } from '../fixtures/records.ts';

const [actin, fold] = figure().text;
const corrected = (...corrections: Correction[]) =>
  corrections.reduce(applyCorrection, newStoredFigure('ab', figure(), 0));

/** An engine that finds `fresh` in any crop, takes every panel for a table and the whole for a model, and reads "again" anywhere. */
async function followedThrough(fresh: Figure, ...corrections: Correction[]) {
  const engine: RecomputeEngine = {
    analyseFigure: async () => analysed(fresh),
    classifyPanels: async (it) =>
      analysed({ ...it, type: 'model', panels: it.panels.map((p) => ({ ...p, modality: certainModality('GTAB') })) }),
    readRegion: async () => line('again'),
  };
  return recompute(corrected(...corrections), assets(), {
    engine,
    source: { file: new File([], 'a.pdf') },
    settings: DEFAULT_SETTINGS,
  });
}

describe('at once', () => {
  it("a class changes the figure's type, and is marked", () => {
    const { figure } = corrected({ kind: 'set-class', box: RIGHT, code: 'GGEL' });
    expect(figure).toMatchObject({ type: 'gel', panels: [{}, { edited: ['modality'], modality: { code: 'GGEL' } }] });
    expect(figure.panels[0].edited).toBeUndefined();
  });

  it('a caption is shared out among the panels', () => {
    const { figure } = corrected({ kind: 'set-caption', text: 'Levels. (A) Blot of lysates. (B) Their density.' });
    expect(figure.edited).toEqual(['caption']);
    expect(figure.panels.map(({ caption }) => caption)).toEqual(['Blot of lysates.', 'Their density.']);
  });

  it('a reading gives new words', () => {
    const [first] = corrected({ kind: 'set-reading', quad: actin.quad, text: ' ab  cd ' }).figure.text;
    expect(first).toMatchObject({ text: 'ab cd', confidence: 1, edited: ['text'] });
    expect(first.words).toEqual([
      { text: 'ab', quad: quadOf([110, 210, 114, 218]) },
      { text: 'cd', quad: quadOf([116, 210, 120, 218]) },
    ]);
  });

  it('a figure keeps one panel when all are deleted', () => {
    const { figure } = corrected({ kind: 'delete-panel', box: LEFT }, { kind: 'delete-panel', box: RIGHT });
    expect(figure.panels.map(({ box }) => box)).toEqual([figure.box]);
  });

  it('a correction of something that has gone is refused', () => {
    const deletion: Correction = { kind: 'delete-line', quad: actin.quad };
    expect(() => corrected(deletion, deletion)).toThrow('changed in the meantime');
  });
});

describe('recomputing', () => {
  const wider: Box = [100, 200, 400, 300];
  const third: Box = [300, 200, 400, 300];
  const fresh = figure({
    box: wider,
    panels: [...figure().panels, panel('C', third, 'GFIG')],
    text: [actin, fold, line('new', 310)],
  });

  it('after a new crop keeps what was corrected or deleted, and takes the rest afresh', async () => {
    const result = await followedThrough(
      fresh,
      { kind: 'set-reading', quad: actin.quad, text: 'α-actin' },
      { kind: 'delete-line', quad: fold.quad },
      { kind: 'set-class', box: LEFT, code: 'DMFL' },
      { kind: 'delete-panel', box: RIGHT },
      { kind: 'set-caption', text: 'Mine.' },
      { kind: 'move-figure', to: wider },
    );
    expect(result.figure.text.map(({ text }) => text)).toEqual(['α-actin', 'new']);
    expect(result.figure.panels.map(({ box, modality }) => [box, modality?.code])).toEqual([
      [LEFT, 'DMFL'],
      [third, 'GTAB'],
    ]);
    expect(result).toMatchObject({ figure: { box: wider, caption: { text: 'Mine.' } }, features: { length: 2 } });
    expect(result.assets).not.toBeNull();
  });

  it('classifies a moved panel again, without cropping again', async () => {
    const result = await followedThrough(fresh, { kind: 'move-panel', box: LEFT, to: [100, 200, 150, 300] });
    expect(result.figure.panels[0]).toMatchObject({
      box: [100, 200, 150, 300],
      edited: ['box'],
      modality: { code: 'GTAB' },
    });
    expect(result).toMatchObject({ assets: null, figure: { type: 'model' } });
  });

  it("takes the type from the panels, not from the engine, once the user has set a panel's class", async () => {
    const result = await followedThrough(
      fresh,
      { kind: 'set-class', box: RIGHT, code: 'GFIG' },
      { kind: 'move-panel', box: LEFT, to: [100, 200, 150, 300] },
    );
    expect(result.figure.type).toBe('graph');
  });

  it('reads a moved line again, unless the user has typed it', async () => {
    const [a, b] = [quadOf([120, 250, 160, 260]), quadOf([220, 250, 260, 260])];
    const result = await followedThrough(
      fresh,
      { kind: 'set-reading', quad: fold.quad, text: 'Typed' },
      { kind: 'move-line', quad: actin.quad, to: a },
      { kind: 'move-line', quad: fold.quad, to: b },
    );
    expect(result.figure.text).toMatchObject([
      { text: 'again', quad: a },
      { text: 'Typed', quad: b },
    ]);
  });
});

describe('dragging', () => {
  it('lengthens a line that reads upwards along its own direction', () => {
    const upwards = dragGrip(
      [
        [0, 40],
        [0, 0],
        [10, 0],
        [10, 40],
      ],
      [1, 0],
      [3, -20],
      1,
    );
    expect(upwards).toEqual([
      [0, 40],
      [0, -20],
      [10, -20],
      [10, 40],
    ]);
  });

  it('never turns a box inside out', () => {
    expect(dragGrip(quadOf([0, 0, 16, 16]), [-1, -1], [99, 99], 4)).toEqual(quadOf([12, 12, 16, 16]));
  });
});
