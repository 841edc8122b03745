/** "C,D" and "C–E" name several letters. Any other label names itself. */
export function lettersOf(label: string | null): (string | null)[] {
  if (!label || !/^\p{L}(\s*[-–,+&/]\s*\p{L})+$/u.test(label)) return [label];
  return [...label.matchAll(/(\p{L})(?:\s*[-–]\s*(\p{L}))?/gu)].flatMap(([, first, last = first]) => {
    const [from, to] = [first.codePointAt(0)!, last.codePointAt(0)!];
    return Array.from({ length: Math.min(to - from + 1, 26) }, (_, i) => String.fromCodePoint(from + i));
  });
}
