import { panelCaptions } from './split-caption.ts';

/** "C,D" and "C–E" name several letters. Any other label names itself. */
function lettersOf(label: string | null): (string | null)[] {
  if (!label || !/^\p{L}(\s*[-–,+&/]\s*\p{L})+$/u.test(label)) return [label];
  return [...label.matchAll(/(\p{L})(?:\s*[-–]\s*(\p{L}))?/gu)].flatMap(([, first, last = first]) => {
    const [from, to] = [first.codePointAt(0)!, last.codePointAt(0)!];
    return Array.from({ length: Math.min(to - from + 1, 26) }, (_, i) => String.fromCodePoint(from + i));
  });
}

/** Each panel's part of the caption. A panel that a user has merged from several gets the parts of all. */
export function captionsOfPanels(caption: string | null, labels: (string | null)[]): (string | null)[] {
  const letters = labels.map(lettersOf);
  const parts = panelCaptions(caption, letters.flat());
  return letters.map(({ length }) => [...new Set(parts.splice(0, length))].filter(Boolean).join(' ') || null);
}
