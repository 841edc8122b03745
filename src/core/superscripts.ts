const PLAIN = '0123456789+−()n';
const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿ';

/** "-12" as "⁻¹²". Any dash is a minus, and a character without a raised form stays as it is. */
export const toSuperscript = (text: string): string =>
  text.replace(/[-‐‑‒–]/g, '−').replace(/[\d+−()n]/g, (plain) => RAISED[PLAIN.indexOf(plain)]);

/** "10⁻³" as "10−3". */
export const fromSuperscript = (text: string): string =>
  text.replace(new RegExp(`[${RAISED}]`, 'g'), (raised) => PLAIN[RAISED.indexOf(raised)]);

/** For a character class. */
export const SUPERSCRIPT_DIGITS = RAISED.slice(0, 10);
