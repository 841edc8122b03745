const ABBREVIATIONS =
  'figs?|al|e\\.g|i\\.e|vs|cf|refs?|eqs?|eqn|nos?|ca|approx|suppl?|abb|spp?|subsp|var|cv|tab|sect|dr|prof|st|inc|co|ltd|resp|viz|rys|ryc|obr|рис';
/** A stop, any closing bracket and raised reference numbers, and a space before what can open a sentence. */
const STOP = new RegExp(
  String.raw`(?<!(?<!\p{L})(?:${ABBREVIATIONS}))[.!?][)”’"]?(?:\d[\d,–−-]*|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]*|\[[\d, –-]+\])? (?=[(“"[]?[\p{L}\d])|[。\n]`,
  'giu',
);
/** In characters, how far a sentence is followed either way from the citation. */
const MAX_REACH = 1000;

/** The bounds of the sentence in which the text from `start` to `end` stands. */
export function sentenceAround(text: string, start: number, end: number): [number, number] {
  const offset = Math.max(0, start - MAX_REACH);
  const window = text.slice(offset, end + MAX_REACH);
  const ends = [...window.matchAll(STOP)]
    .filter((match) => endsHere(window.slice(0, match.index), match[0], window.slice(match.index + match[0].length)))
    .map((match) => offset + match.index + match[0].length);
  return [ends.findLast((at) => at <= start) ?? offset, ends.find((at) => at > end) ?? offset + window.length];
}

function endsHere(before: string, stop: string, after: string): boolean {
  if (stop.length === 1) return true;
  const lead = before.slice(-200);
  // "p53" and "mRNA" may open a sentence, but no plain word in lower case does.
  if (/^\(?\p{Ll}+[ ,.;)-]/u.test(after) && !/^\p{Ll}-/u.test(after)) return false;
  // A bracket with a stop of its own closes the sentence before it.
  if (/^\([^()]*\)\./.test(after)) return false;
  // The digits of "0.5 M" are no reference.
  if (/^\.\d/.test(stop) && /\d$/.test(lead)) return false;
  // The stop of an initial, unlike that after "Figure 2 B." or "in group A.", leads on to a name.
  if (/(?:^|[ (.])\p{Lu}$/u.test(lead) && /^(?:\p{Lu}\.|\p{Lu}\p{Ll}+(?:[,)]| et | and | \())/u.test(after))
    return false;
  return !/\([^()]*$/.test(lead) || stop.includes(')') || !/^[^(]{0,80}\)/.test(after);
}
