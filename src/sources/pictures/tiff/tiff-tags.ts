import type { IFD } from 'utif2';

const TAGS = {
  subfile: 't254',
  width: 't256',
  height: 't257',
  bits: 't258',
  compression: 't259',
  colours: 't262',
  samples: 't277',
  planes: 't284',
  stripOffsets: 't273',
  orientation: 't274',
  stripBytes: 't279',
  tileWidth: 't322',
  tileHeight: 't323',
  tileOffsets: 't324',
  tileBytes: 't325',
};

export const valuesOf = (page: IFD, tag: keyof typeof TAGS): number[] =>
  Array.from((page[TAGS[tag]] ?? []) as number[]);
export const valueOf = (page: IFD, tag: keyof typeof TAGS, absent = 0): number => valuesOf(page, tag)[0] ?? absent;
