import * as fc from 'fast-check';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { LIMITS } from '../../src/core/limits.ts';
import { belongsInBatch, kindOf } from '../../src/sources/file-kinds.ts';
import { listArchive } from '../../src/sources/jats/package/archives.ts';
import { gatherArticles } from '../../src/sources/jats/package/gather.ts';
import { pictureFinder } from '../../src/sources/jats/package/members.ts';
import { readArticle } from '../../src/sources/jats/read-article.ts';
import { ARTICLE, fig, jats, tarGz, zip } from '../fixtures/jats.ts';

const blob = (content: string | Uint8Array) => new Blob([Buffer.from(content)]);
const read = (xml: string | Uint8Array) => readArticle(blob(xml));
const captionOf = async (markup: string, declarations?: string) =>
  (await read(jats(fig(1, `<p>${markup}</p>`), declarations))).figures[0].caption;
const tableOf = async (markup: string) => (await read(jats(`<table-wrap>${markup}</table-wrap>`))).tables[0];
const member = (path: string, content = '') => ({ path, read: async () => blob(content) });

describe('an article', () => {
  it('gives its own facts and tables', async () => {
    const { facts, tables } = await read(ARTICLE);
    expect(facts).toEqual({
      ...{ doi: '10.5555/made.up.1', title: 'Ca²⁺ in E. coli', journal: 'Made-up Biology', year: 2021 },
      ...{ authors: ['Ada B. Müller', 'The Yeast Consortium'], licence: 'CC BY-NC 4.0' },
    });
    expect(tables).toMatchObject([
      {
        ...{ id: 'table-1', number: '1', caption: { text: 'Means.' }, headRows: 2, notes: ['Of three.'] },
        rows: [
          ['Strain', 'Mean', ''],
          ['', 'Day 1', 'Day 2'],
          ['WT', '4.1', '10⁻³'],
        ],
        spans: [
          { row: 0, column: 0, rows: 2, columns: 1 },
          { row: 0, column: 1, rows: 1, columns: 2 },
        ],
      },
    ]);
  });

  it.each([
    ['with a byte order mark and CRLF', `\uFEFF${ARTICLE.replaceAll('\n', '\r\n')}`],
    ['after a blank line', `\n${ARTICLE}`],
    ['in UTF-16', Buffer.from(`\uFEFF${ARTICLE}`, 'utf16le')],
    ['in Latin-1', Buffer.from(ARTICLE.replace('UTF-8', 'ISO-8859-1'), 'latin1')],
    ['in a wrapper', ARTICLE.replace(/<article .*<\/article>/s, '<pmc-articleset>$&</pmc-articleset>')],
  ])('is the same %s', async (_, xml) => {
    expect(await kindOf(blob(xml))).toBe('jats');
    expect(await read(xml)).toEqual(await read(ARTICLE));
  });

  it.each([
    ['cut off', ARTICLE.slice(0, -40), /damaged or cut off.*line \d+/],
    ['in another encoding than it says', Buffer.from(ARTICLE, 'latin1'), /cannot be read as UTF-8/],
    ['one of several', ARTICLE.replace(/<article .*<\/article>/s, '<set>$&$&</set>'), /holds 2 articles/],
    ['nested without end', jats('<p>'.repeat(1e5)), /nested too deeply/],
    ['swollen by entities', jats('&a;'.repeat(2000), `<!ENTITY a "${'a'.repeat(1000)}">`), /entities.*limit/],
    ['swollen by spans', jats('<table-wrap><table><tr><td colspan="2000000000"/></tr></table></table-wrap>'), /limit/],
  ])('is refused when %s', (_, xml, cause) => expect(read(xml)).rejects.toThrow(cause));

  it('expands an entity that is plain text, and no other', async () => {
    const declarations = '<!ENTITY own "M&uuml;ller"><!ENTITY file SYSTEM "notes.txt"><!ENTITY nested "&own;&own;">';
    expect(await captionOf('&own; &beta; &file; &nested;', declarations)).toBe('Müller β \uFFFD \uFFFD');
    expect((await read(jats('<p>&file;</p>', declarations))).warnings).toEqual([expect.stringContaining('&file;')]);
  });

  it.each([
    ['2<sup>nd</sup> min<sup>-1</sup> CO<sub>2</sub>', '2nd min⁻¹ CO2'],
    ['before<sup><xref rid="R1">12</xref></sup>', 'before¹²'],
    [
      '<alternatives><tex-math>x^2</tex-math><mml:math><mml:msup>\n<mml:mi>x</mml:mi>\n<mml:mn>2</mml:mn></mml:msup></mml:math></alternatives>',
      'x²',
    ],
    [
      '<mml:math><mml:mfrac><mml:mn>1</mml:mn><mml:mrow><mml:mi>n</mml:mi><mml:mo>+</mml:mo><mml:mn>1</mml:mn></mml:mrow></mml:mfrac></mml:math>',
      '1/(n+1)',
    ],
  ])('reads %s as printed', async (markup, text) => expect(await captionOf(markup)).toBe(text));

  it('joins the parts of a group, but not figures that have numbers of their own', async () => {
    const part = (letter: string) =>
      `<fig><label>(${letter})</label><caption>Part.</caption><graphic xlink:href="${letter}"/></fig>`;
    const parts = `<fig-group><label>Figure 1</label><caption>Whole.</caption>${part('a')}${part('b')}</fig-group>`;
    const { figures } = await read(jats(`${parts}<fig-group>${fig(2, 'Two.')}${fig(3, 'Three.')}</fig-group>`));
    expect(figures).toMatchObject([
      { label: 'Figure 1', caption: 'Whole. (a) Part. (b) Part.', graphics: [['a'], ['b']] },
      { label: 'Figure 2.' },
      { label: 'Figure 3.' },
    ]);
  });
});

describe('a table', () => {
  it("may follow OASIS's model", async () => {
    const { rows } = await tableOf(`<oasis:table><oasis:tgroup><oasis:colspec colname="a"/><oasis:colspec colname="b"/>
      <oasis:colspec colname="c"/><oasis:tbody><oasis:row><oasis:entry morerows="1">1</oasis:entry>
      <oasis:entry namest="b" nameend="c">2</oasis:entry></oasis:row>
      <oasis:row><oasis:entry colname="c">3</oasis:entry></oasis:row></oasis:tbody></oasis:tgroup></oasis:table>`);
    expect(rows).toEqual([
      ['1', '2', ''],
      ['', '', '3'],
    ]);
  });

  it('keeps every cell in a rectangle, whatever the spans', async () => {
    const cell = fc
      .tuple(fc.nat(4), fc.nat(4))
      .map(([rows, columns]) => `<td rowspan="${rows}" colspan="${columns}">x</td>`);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(cell, { maxLength: 4 }), { maxLength: 5 }), async (cells) => {
        const { rows, spans } = await tableOf(
          `<table>${cells.map((row) => `<tr>${row.join('')}</tr>`).join('')}</table>`,
        );
        expect(rows.flat().filter(Boolean)).toHaveLength(cells.flat().length);
        expect(new Set(rows.map((row) => row.length)).size).toBeLessThan(2);
        for (const span of spans) expect(rows[span.row + span.rows - 1][span.column + span.columns - 1]).toBeDefined();
      }),
      { numRuns: 40 },
    );
  });
});

describe('a package', () => {
  it.each([
    ['g001', 'G001.jpg'],
    ['g001.gif', 'G001.jpg'],
    ['b/fig%201.png', 'b/fig 1.png'],
    ['info:doi/10.1371/journal.pone.1.g002', 'pone.1.g002.tif'],
    ['../../elsewhere.png', undefined],
  ])('finds the picture %s', (address, path) => {
    const members = ['g001.gif', 'G001.jpg', 'a/fig 1.png', 'b/fig 1.png', 'pone.1.g002.tif'].map((path) =>
      member(path),
    );
    expect(pictureFinder(members)(address).at(0)?.path).toBe(path);
  });

  it('takes from a folder only what is its own', async () => {
    const whole = jats(fig(1, 'One.'));
    const { articles, others } = await gatherArticles([
      ...[
        'a/fig1.jpg',
        'a/fig1.gif',
        'a/a.pdf',
        'a/supplement.pdf',
        'b/b.pdf',
        'b/c/images/fig1.png',
        'b/other/fig1.png',
        'fig1.png',
      ].map((path) => member(path)),
      ...['a/a.nxml', 'b/b.xml', 'b/c/c.xml'].map((path) => member(path, whole)),
    ]);
    expect(articles.map(({ pictures }) => pictures.map(({ path }) => path))).toEqual([
      ['a/fig1.jpg'],
      [],
      ['b/c/images/fig1.png'],
    ]);
    expect(others.map(({ path }) => path)).toEqual(['a/supplement.pdf', 'b/b.pdf', 'b/other/fig1.png', 'fig1.png']);
  });

  it('is picked out of a folder by its content', async () => {
    const archive = await tarGz({ 'a/a.nxml': ARTICLE });
    const files = {
      ...{
        'a.xml': ARTICLE,
        'a.tar.gz': archive,
        'cut.tar.gz': archive.subarray(0, 300),
        'a.zip': await zip({ 'a.xml': ARTICLE }),
      },
      ...{ 'settings.xml': '<settings/>', 'code.zip': await zip({ 'pom.xml': '<project/>' }) },
    };
    const belongs = await Promise.all(Object.entries(files).map(([name, file]) => belongsInBatch(name, blob(file))));
    expect(belongs).toEqual([true, true, true, true, false, false]);
  });

  it('is refused when the zeros after its last entry go past the limit', async () => {
    const padded = gzipSync(Buffer.concat([gunzipSync(await tarGz({ 'a.png': 'x' })), Buffer.alloc(1e6)]));
    const { archiveBytes } = LIMITS;
    onTestFinished(() => void (LIMITS.archiveBytes = archiveBytes));
    LIMITS.archiveBytes = 5e5;
    await expect(listArchive(blob(padded), 'tar.gz')).rejects.toThrow(/unpacks past the limit/);
  });

  it('is refused past the limits', async () => {
    const many = Object.fromEntries(Array.from({ length: LIMITS.archiveEntries + 1 }, (_, i) => [i, '']));
    await expect(listArchive(blob(await tarGz(many)), 'tar.gz')).rejects.toThrow(/limit of 10000 entries/);
    const large = Buffer.from(await zip({ 'a.png': 'x' }));
    large.writeUInt32LE(LIMITS.archiveBytes + 1, large.indexOf('PK\x01\x02') + 24);
    await expect(listArchive(blob(large), 'zip')).rejects.toThrow(/limit of 2 GB/);
  });
});
