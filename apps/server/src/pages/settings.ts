import { statSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { type Env, readEnv } from '@mannerly/platform';
import type { Operator } from '@mannerly/sources';
import * as z from 'zod';

const isAddress = (logo: string) => /^https?:\/\//i.test(logo) && URL.canParse(logo);
const isPicture = (file: string) =>
  /\.(svg|png|jpe?g|webp)$/i.test(file) && statSync(file, { throwIfNoEntry: false })?.isFile() === true;

const VARIABLES = {
  MANNERLY_SITE_NAME: z.string().max(60, 'must be at most 60 characters long.').optional(),
  MANNERLY_SITE_LOGO: z
    .string()
    .refine(
      (logo) => isAddress(logo) || isPicture(logo),
      'must be a web address, or the path of an SVG, PNG, JPEG or WebP file that exists.',
    )
    .optional(),
  MANNERLY_LANGUAGE: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['en', 'pl', 'tr'], 'must be en, pl or tr.'))
    .default('en'),
  MANNERLY_CURRENCY: z
    .string()
    .toUpperCase()
    .refine((code) => Intl.supportedValuesOf('currency').includes(code), 'must be a code such as TRY or PLN.')
    .optional(),
};

export type SiteSettings = ReturnType<typeof readSiteSettings>;

/** What makes the public pages the operator's own. */
export function readSiteSettings(env: Env) {
  const given = readEnv(env, VARIABLES);
  const logo = given.MANNERLY_SITE_LOGO ?? null;
  const logoFile = logo && !isAddress(logo) ? resolve(logo) : null;

  return {
    name: given.MANNERLY_SITE_NAME ?? null,
    /** Its address. A file is served from ours. */
    logo: logoFile ? `/logo${extname(logoFile).toLowerCase()}` : logo,
    logoFile,
    language: given.MANNERLY_LANGUAGE,
    currency: given.MANNERLY_CURRENCY ?? null,
  };
}

export function siteName({ name }: SiteSettings, operator: Operator | null | undefined): string {
  return name ?? operator?.name ?? 'Mannerly';
}
