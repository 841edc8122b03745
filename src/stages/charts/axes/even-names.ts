/** Parts a row of words into names. Names that nearly touch show only by their even steps, and by the marks over them. */
import { least, sum } from '../../../core/collections.ts';
import { joinedText, type Text } from '../seeing/texts.ts';

const MOST_WORDS = 5;
/** In heights of the text: a gap that is as likely a space as a parting, and how far a name may be off its step. */
const [EITHER, OFF_STEP] = [0.62, 0.55];

const middleOf = (words: Text[]) => (words[0].box[0] + words[words.length - 1].box[2]) / 2;

/** Undefined where no parting is even. `words` run from left to right, and `marks` are the places of bars or boxes. */
export function evenNames(words: Text[], marks: readonly number[]): Text[] | undefined {
  const { height } = words[words.length >> 1];
  const options: { names: Text[][]; worth: number }[] = [];
  for (let head = 1; head <= MOST_WORDS; head++) {
    for (let tail = 1; tail <= MOST_WORDS && head + tail <= words.length; tail++) {
      const [first, last] = [middleOf(words.slice(0, head)), middleOf(words.slice(-tail))];
      for (let count = 2; count <= words.length - head - tail + 2; count++) {
        const pitch = (last - first) / (count - 1);
        const stepOf = (place: number) => Math.round((place - first) / pitch);
        const names = [...Map.groupBy(words, (word) => stepOf(middleOf([word]))).values()];
        const slack = Math.min(OFF_STEP * height, 0.2 * pitch);
        if (names.length !== count || names.some((name, i) => Math.abs(middleOf(name) - first - i * pitch) > slack))
          continue;
        const over = Map.groupBy(marks, stepOf);
        const centred = sum(names, (name) => {
          const own = over.get(stepOf(middleOf(name)));
          if (!own) return marks.length ? -0.4 : 0.4;
          return Math.abs((Math.min(...own) + Math.max(...own)) / 2 - middleOf(name)) < 0.15 * pitch ? 1 : -0.2;
        });
        const parted = sum(names.slice(1), (name) => {
          const gap = (name[0].box[0] - words[words.indexOf(name[0]) - 1].box[2]) / height;
          return Math.max(-0.6, Math.min(1.5, 1.5 * (gap - EITHER)));
        });
        const sizes = names.map((name) => sum(name, ({ text }) => text.length));
        const isPatterned = names.every(({ length }) => length === head) && Math.max(...sizes) - Math.min(...sizes) < 2;
        const alike = count > 2 && isPatterned ? 0.6 * count : 0;
        options.push({ names, worth: centred + parted + alike });
      }
    }
  }
  const best = least(options, ({ worth }) => -worth);
  const isTight = (name: Text[]) => name.every((word, i) => !i || word.box[0] - name[i - 1].box[2] < 1.6 * height);
  return best && best.worth > 1 && best.names.every(isTight) ? best.names.map(joinedText) : undefined;
}
