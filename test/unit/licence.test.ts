import { expect, it } from 'vitest';
import { licenceOf } from '../../src/record/licence.ts';

it.each([
  ['https://creativecommons.org/licenses/by/4.0/', 'CC BY 4.0'],
  ['(http://creativecommons. org/licenses/by-nc- nd/3.0/)', 'CC BY-NC-ND 3.0'],
  ['http://creativecommons.org/publicdomain/zero/1.0/', 'CC0 1.0'],
  ['under the CC BY-NC-SA license', 'CC BY-NC-SA'],
  ['It is made available under a CC-BY 4.0 International license', 'CC BY 4.0'],
  ['the Creative Commons Attribution License, which permits unrestricted use', 'CC BY'],
  ['a Creative Commons Attribution‐NonCommercial‐NoDerivs 3.0 Unported Licence', 'CC BY-NC-ND 3.0'],
  ['Creative Commons Attribution License (http://creativecommons.org/licenses/by-nc/4.0)', 'CC BY-NC 4.0'],
  [
    'creativecommons.org/licenses/by/2.0. The waiver (creativecommons.org/publicdomain/zero/1.0/) is for data',
    'CC BY 2.0',
  ],
  ['This article is a U.S. Government work and is in the public domain in the USA.', 'Public domain'],
  ['© 2013 Elsevier Inc. All rights reserved.', null],
  ['Sequences in the public domain were screened by CC0651.', null],
])('names the licence of "%s"', (statement, name) => expect(licenceOf(statement)).toBe(name));
