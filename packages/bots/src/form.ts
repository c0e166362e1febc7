import * as z from 'zod';

/** One setting as a form shows it. */
export const settingSchema = z
  .object({
    key: z.string(),
    label: z.string(),
    hint: z.string().optional(),
    required: z.boolean(),
    type: z
      .enum(['text', 'number', 'boolean', 'choice', 'list', 'map', 'group'])
      .describe('A list holds texts, a map holds a text under each name, and a group holds `settings`.'),
    options: z
      .array(z.string())
      .optional()
      .describe('The values of a choice, or the names that a map may have.'),
    switch: z
      .string()
      .optional()
      .describe('For a group that means something even when it is empty: what it turns on.'),
    get settings() {
      return z.array(settingSchema).optional();
    },
  })
  .meta({ id: 'Setting' });

export type Setting = z.output<typeof settingSchema>;

/** The part of JSON Schema that a form needs. */
interface Shape {
  type?: string;
  title?: string;
  description?: string;
  switch?: string;
  enum?: string[];
  required?: string[];
  properties?: Record<string, Shape>;
  propertyNames?: Shape;
}

const TYPES: Record<string, Setting['type']> = {
  number: 'number',
  integer: 'number',
  boolean: 'boolean',
  array: 'list',
  object: 'map',
};

/** `listPrice` is "List price". */
function labelOf(key: string): string {
  const words = key
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/\b(gtin|sku|mpn|vat)\b/, (word) => word.toUpperCase());

  return words.charAt(0).toUpperCase() + words.slice(1);
}

function settingsIn({ properties = {}, required = [] }: Shape): Setting[] {
  return Object.entries(properties).map(([key, shape]) => ({
    key,
    label: shape.title ?? labelOf(key),
    hint: shape.description,
    required: required.includes(key),
    type: shape.properties ? 'group' : shape.enum ? 'choice' : (TYPES[shape.type ?? ''] ?? 'text'),
    options: shape.enum ?? shape.propertyNames?.enum,
    switch: shape.switch,
    settings: shape.properties && settingsIn(shape),
  }));
}

/** A schema's keys, each with its `title` as its label and its description as its hint. */
export function formOf(schema: z.ZodType): Setting[] {
  return settingsIn(z.toJSONSchema(schema, { unrepresentable: 'any' }) as Shape);
}
