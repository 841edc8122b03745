/** What spreadsheets make of a cell. */

export const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
/** Excel spills a cell of more than 32,767 characters into the next row. */
export const MAX_CELL_CHARACTERS = 32_000;
