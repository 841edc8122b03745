import { stemmer } from 'stemmer';
import { eng } from 'stopword';

const STOP_WORDS = new Set(eng);

/** How often each Porter stem occurs, once numbers, symbols and stop words are dropped. */
export function captionTerms(caption: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of caption.toLowerCase().match(/\p{L}+/gu) ?? []) {
    if (STOP_WORDS.has(word)) continue;
    const stem = stemmer(word);
    counts.set(stem, (counts.get(stem) ?? 0) + 1);
  }
  return counts;
}
