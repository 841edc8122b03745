/** As CSL gives a name. */
export type Name = { family: string; given?: string; suffix?: string } | { literal: string };

const GROUP =
  /\b(?:consortium|group|collaborat\w+|committee|network|investigators|team|initiative|project|study|society)\b/i;
const PERSON =
  /^(?<given>.+?) (?<family>(?:(?:\p{Ll}+|Van|Von|De|Del|Della|Di|Da|Der|Ben|El|Al|La|Le) )*\S+?)(?:,? (?<suffix>[JS]r\.?|I{2,3}|IV))?$/u;
/** As PubMed prints one: "Lovelace AB". */
const SURNAME_FIRST = /^(?<family>.*\p{Ll}),? (?<given>\p{Lu}{1,2}|(?:\p{Lu}\.-?)+)$/u;

/** Splits a name as papers print it: "Ludwig van Beethoven". A group's name stays whole. */
export function splitName(printed: string): Name {
  const suffixed = / (?:I{2,3}|IV)$/.test(printed);
  const parts = GROUP.test(printed)
    ? undefined
    : ((!suffixed && SURNAME_FIRST.exec(printed)) || PERSON.exec(printed))?.groups;
  return parts
    ? { family: parts.family, given: parts.given, ...(parts.suffix && { suffix: parts.suffix }) }
    : { literal: printed };
}

export function surnameOf(printed: string): string {
  const name = splitName(printed);
  return 'literal' in name ? name.literal : name.family;
}
