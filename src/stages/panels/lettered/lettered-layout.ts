/** Searches the ways of cutting a figure again and again for the one with the cleanest cuts and the best score. */
import { area, centre, collide, containsPoint, height, width, type Box } from '../../../core/geometry.ts';
import { cutsThrough, partsOf, type Cut } from '../ink/cuts.ts';
import { AXES, LONGEST_SIDE } from '../ink/ink-map.ts';
import { insetAround } from './insets.ts';
import { asPanel, asWhole, join, PLACES, SCORES, type Layout } from './layout-score.ts';
import { PLAIN_WEIGHT, type Letter, type Lettering } from './letters.ts';
import { promisingCuts } from './promising-cuts.ts';
import type { Scene } from '../ink/scene.ts';
import { unreadLetters } from './unread-letters.ts';

/** As a share of the figure. */
const WIDEST_HEADINGS = 0.22;
/** A letter worth more is in its place. */
const SURE_WORTH = 0.9;
const LEAST_INSET_WEIGHT = 0.6;
/** Letters that no caption names may mark bars or bands, so a cut through artwork costs this many times more. */
const UNNAMED_CAUTION = 3;
/** In the ink map's pixels. A smaller piece may be a character that was not read. */
const GLYPH = 24;
/** The search follows only a region's best cut after this many regions. */
const MOST_REGIONS = 1000;
/** But not this near the whole figure, or the first cut that is tried would use up the search of its rivals. */
const THOROUGH_DEPTH = 2;

/** `named` counts the caption's letters, and is null without a caption. Gives one panel if no cut pays. */
export function letteredLayout(scene: Scene, lettering: Lettering, named: number | null): Layout {
  const missing = lettering.alphabet.length - countLetters(lettering.candidates);
  if (missing === 0) {
    // Most figures show every letter, and the search is far shorter if it need not allow for a panel without one.
    const layout = search(scene, lettering, named, 0);
    const isComplete = layout.panels.filter(({ worth }) => worth > SURE_WORTH).length === lettering.alphabet.length;
    if (isComplete) return layout;
  }
  const unread = missing + 1;
  const candidates = [...lettering.candidates, ...unreadLetters(scene, lettering.candidates)];
  return search(scene, { ...lettering, candidates }, named, unread);
}

function countLetters(letters: Letter[]): number {
  const seen = new Set<string>();
  for (const { letter } of letters) if (letter) seen.add(letter);
  return seen.size;
}

function search(scene: Scene, { alphabet, candidates }: Lettering, named: number | null, unread: number): Layout {
  const { map, figure } = scene;
  const plain = countLetters(candidates.filter(({ weight }) => weight > PLAIN_WEIGHT));
  const evenArea = area(figure) / (named ? Math.max(named, plain) : alphabet.length);
  const artwork = scene
    .pieces()
    .flatMap(({ box, isText }) => (isText || Math.max(width(box), height(box)) < GLYPH ? [] : [box]));
  const solved = new Map<number, Layout[][]>();
  const middles = candidates.map(({ box }) => centre(box));

  /** For each place of the letters, the best layout of `region` with 1, 2, 3… panels. */
  function solve(region: Box, depth = 0): Layout[][] {
    const isThorough = depth < THOROUGH_DEPTH;
    const key = region.reduce((digits, edge) => digits * (LONGEST_SIDE + 1) + edge, Number(isThorough));
    const known = solved.get(key);
    if (known) return known;
    const inside = candidates.filter((_, i) => containsPoint(region, middles[i]));
    const isWordsAlone = !artwork.some((box) => collide(box, region));
    const best = PLACES.map((place) => [asPanel(region, inside, place, evenArea, isWordsAlone)]);
    solved.set(key, best);
    const most = Math.min(alphabet.length, countLetters(inside) + unread, Math.round((3 * area(region)) / evenArea));
    if (most < 2) return best;
    const cuts = cutsThrough(scene, region);
    const hasGutter = AXES.map((axis) => cuts.some((cut) => cut.axis === axis && cut.to > cut.from));
    const followed = promisingCuts(cuts, region, inside, unread > 0);
    for (const cut of solved.size > MOST_REGIONS && !isThorough ? followed.slice(0, 1) : followed) {
      const parts = partsOf(map, region, cut);
      const first = solve(parts[0], depth + 1);
      const second = solve(parts[1], depth + 1);
      const caution = cut.score < 0 && !named ? UNNAMED_CAUTION : 1;
      const crossing = cut.to === cut.from && hasGutter[1 - cut.axis] ? SCORES.acrossGutter : 0;
      const score = caution * cut.score + crossing + (SCORES.betweenRows * cut.axis * width(region)) / width(figure);
      for (let place = 0; place < best.length; place++)
        improve(best[place], first[place], second[place], score, most, cut);
    }
    if (followed.every(({ score }) => score < SCORES.inset) && area(region) > evenArea) tryInsets(region, inside, best);
    return best;
  }

  function tryInsets(host: Box, inside: Letter[], best: Layout[][]): void {
    const insets = inside.flatMap((letter) => {
      const box = letter.weight > LEAST_INSET_WEIGHT && insetAround(scene, host, letter.box);
      return box ? [{ box, letter }] : [];
    });
    const own = inside.filter((letter) => insets.every(({ box }) => !containsPoint(box, centre(letter.box))));
    if (insets.length === 0 || own.length === 0) return;
    PLACES.forEach((place, i) => {
      let layout = asPanel(host, own, place, evenArea);
      for (const { box, letter } of insets) {
        // An inset is small by design.
        const { score, panels } = asPanel(box, [letter], place, area(box));
        const inset = { score: score + SCORES.inset, panels: [{ ...panels[0], isInset: true }], worstCut: 0 };
        layout = { ...join(layout, inset), worstCut: 0 };
        if (layout.score > (best[i][layout.panels.length - 1]?.score ?? -Infinity))
          best[i][layout.panels.length - 1] = layout;
      }
    });
  }

  const inner = unread > 0 ? withoutHeadings(scene, candidates) : [];
  return [
    ...solve(figure).flat(),
    ...inner.flatMap((region) =>
      solve(region)
        .flat()
        .map((layout) => ({ ...layout, score: layout.score + SCORES.headings })),
    ),
  ]
    .map((layout) => ({
      ...layout,
      score: layout.panels.length === 1 ? 0 : layout.score + asWhole(layout.panels, alphabet, named),
    }))
    .reduce((a, b) => (b.score > a.score ? b : a));
}

/** The figure less a strip, to the left of every letter or above, that may hold the headings of rows or columns. */
function withoutHeadings(scene: Scene, letters: Letter[]): Box[] {
  const { map, figure } = scene;
  const plain = letters.filter(({ weight }) => weight > PLAIN_WEIGHT);
  if (plain.length < 2) return [];
  const cuts = cutsThrough(scene, figure);
  return AXES.flatMap((axis) => {
    const widest = figure[axis] + WIDEST_HEADINGS * (figure[axis + 2] - figure[axis]);
    const limit = Math.min(widest, ...plain.map(({ box }) => centre(box)[axis]));
    const gutter = cuts.filter((cut) => cut.axis === axis && cut.to > cut.from && cut.to <= limit).at(-1);
    return gutter ? [partsOf(map, figure, gutter)[1]] : [];
  });
}

/** Keeps in `layouts` any pairing of the two sides' layouts that beats the best of its size so far. */
function improve(
  layouts: Layout[],
  firsts: Layout[],
  seconds: Layout[],
  cutScore: number,
  most: number,
  cut: Cut,
): void {
  for (const first of firsts) {
    for (const second of seconds) {
      const count = first.panels.length + second.panels.length;
      if (count > most) break;
      const toBeat = layouts[count - 1]?.score ?? -Infinity;
      if (first.score + second.score + cutScore + SCORES.inSequence <= toBeat) continue;
      const joined = join(first, second);
      if (joined.score + cutScore > toBeat) {
        const worstCut = Math.min(first.worstCut, second.worstCut, cut.score);
        layouts[count - 1] = { panels: joined.panels, score: joined.score + cutScore, worstCut };
      }
    }
  }
}
