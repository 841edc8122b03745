/** Prepares the pages on which tables are looked for, each when it is first wanted. */
import { collide, grow, height, type Box, type Matrix } from '../../../core/geometry.ts';
import type { PageContent } from '../../../sources/pdf/content/content.ts';
import { turnBox, type Rotation } from '../../layout/page/boxes.ts';
import { withoutFurniture } from '../../layout/page/furniture.ts';
import type { Sheet } from '../../layout/page/sheet.ts';
import { bodyStyleOf, type BodyStyle } from '../../layout/page/typography.ts';
import { captionsOn, type TableCaption } from '../captions.ts';
import { parseTableLabel } from '../labels.ts';
import { materialOf, type Material, type Word } from './material.ts';
import { boundsOfSheet, proseTest, toUpright, type TablePage } from './table-page.ts';

export interface PageReader {
  content(page: number): Promise<PageContent>;
  /** Reads the words and rules in a part of a page from its pixels. The box and the result are upright. */
  pixels(page: number, toUpright: Matrix, box: Box): Promise<Material>;
}

export class Pages {
  readonly sheets: Sheet[];
  readonly #reader: PageReader;
  readonly #body: BodyStyle;
  readonly #isProse: TablePage['isProse'];

  constructor(sheets: Sheet[], reader: PageReader) {
    this.sheets = withoutFurniture(sheets);
    this.#reader = reader;
    this.#body = bodyStyleOf(this.sheets);
    this.#isProse = proseTest(this.sheets, this.#body);
  }

  captionsOn(sheet: Sheet): TableCaption[] {
    return sheet.lines.some(({ text }) => parseTableLabel(text)) ? captionsOn(sheet, this.#body).tables : [];
  }

  async upright(sheet: Sheet, rotation: Rotation): Promise<TablePage> {
    const { tables, others } = captionsOn(sheet, this.#body);
    const matrix = toUpright(sheet, rotation);
    const material = sheet.isScan
      ? await this.#reader.pixels(sheet.page, matrix, turnBox([0, 0, sheet.width, sheet.height], 0, rotation))
      : materialOf(await this.#reader.content(sheet.page), matrix);
    // Words on end are a table's heads, unless they are the running head in the margin beside it.
    const kept = sheet.lines
      .filter((line) => line.rotation !== rotation)
      .map((line) => turnBox(line.box, line.rotation, rotation));
    const isFurniture = ({ box, size }: Word): boolean =>
      height(box) > 2 * size &&
      (!kept.some((line) => collide(line, box)) ||
        material.rules.some((rule) => collide(grow(rule, 1), grow(box, 0, -size))));
    return {
      material: { ...material, words: material.words.filter((word) => !isFurniture(word)) },
      walls: [...tables, ...others].map((block) => turnBox(block.box, block.rotation, rotation)),
      bounds: boundsOfSheet(sheet, rotation),
      isProse: sheet.isScan ? proseTest([sheet], bodyStyleOf([sheet])) : this.#isProse,
    };
  }

  /** Adds the words and rules of a picture to its page. */
  async readPicture(
    { caption: { sheet, rotation }, page }: { caption: TableCaption; page: TablePage },
    box: Box,
  ): Promise<void> {
    const { words, rules, bars } = await this.#reader.pixels(sheet.page, toUpright(sheet, rotation), box);
    page.material.words.push(...words);
    page.material.rules.push(...rules);
    page.material.bars.push(...bars);
  }
}
