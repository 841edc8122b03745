/** What identifies a paper, and says whether it may be reused. */
import { z } from 'zod';

export const articleSchema = z.object({
  doi: z.string().nullable().describe('The article\'s own, without "doi:" or an address: "10.1038/nature12796"'),
  title: z.string().nullable(),
  authors: z.array(z.string()).nullable().describe('In order, each as printed: "Ada B. Lovelace"'),
  journal: z.string().nullable().describe('As printed, which may be abbreviated'),
  year: z.int().nullable().describe('Of publication'),
  licence: z.string().nullable().describe('"CC BY 4.0", "CC BY-NC", "CC0 1.0" or "Public domain"'),
});

export type Article = z.infer<typeof articleSchema>;

export const UNKNOWN_ARTICLE: Article = {
  doi: null,
  title: null,
  authors: null,
  journal: null,
  year: null,
  licence: null,
};
