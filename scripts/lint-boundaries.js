// The architecture's boundaries, as oxlint rules. docs/architecture.md says why each is there.
import { relative, resolve } from 'node:path';

/** A package imports only from the rows above its own. */
const LAYERS = [
  ['platform', 'text'],
  ['net', 'db', 'queue'],
  ['robots'],
  ['fetcher'],
  ['alerts'],
  ['polling'],
  ['sources', 'page-reader'],
  ['products', 'notices'],
  ['transit'],
  ['bots', 'merchants'],
];

/** Packages that may import less than their row allows. The simulated web shares no code with the bots it judges. */
const ONLY_IMPORTS = { simweb: [], 'page-reader': ['platform', 'text', 'net'] };

const NETWORK_LIBRARIES = ['got', 'undici', 'node:http', 'node:https', 'node:http2', 'node:tls'];
const SQL_BUILDERS = ['sql', 'prepared', 'raw', 'join', 'empty', 'jsonb', 'alongside'];

const root = resolve(import.meta.dirname, '..');
const layerOf = (name) => LAYERS.findIndex((row) => row.includes(name));

function mayImport({ folder, name }, target) {
  if (target === 'testing') return false;
  // The server draws the pages, and lists their addresses in the sitemap.
  if (name === 'server' && target === 'web') return true;
  if (folder === 'apps') return name === 'cli' || target === 'simweb' || layerOf(target) >= 0;

  return ONLY_IMPORTS[name]?.includes(target) ?? (layerOf(target) >= 0 && layerOf(target) < layerOf(name));
}

/** A rule from a function that is given each import of a workspace's source, and answers what is wrong with it. */
function importRule(problemWith) {
  return {
    create(context) {
      const path = relative(root, context.filename).replaceAll('\\', '/');
      const [, folder, name] = /^(apps|packages)\/([^/]+)\/src\//.exec(path) ?? [];
      if (!name || name === 'testing' || path.endsWith('.test.ts')) return {};

      function check(node) {
        const from = node.source?.value;
        if (typeof from !== 'string') return;

        const isValue = (part) => (part.importKind ?? part.exportKind) !== 'type';
        const specifiers = node.specifiers?.filter(isValue);
        const usesValues = isValue(node) && specifiers?.length !== 0;
        const names = usesValues ? (specifiers ?? []).map((each) => (each.imported ?? each.local).name) : [];
        const message = problemWith({ folder, name, path }, { from, names, usesValues });

        if (message) context.report({ node, message });
      }

      return {
        ImportDeclaration: check,
        ImportExpression: check,
        ExportNamedDeclaration: check,
        ExportAllDeclaration: check,
      };
    },
  };
}

export default {
  meta: { name: 'boundaries' },
  rules: {
    layers: importRule((file, { from }) => {
      const target = /^@mannerly\/([^/]+)/.exec(from)?.[1];

      if (!target || mayImport(file, target)) return null;

      return `${file.name} may not import ${target}: a package imports only from the layers under it, and only cli imports apps.`;
    }),

    connections: importRule(({ name }, { from, names, usesValues }) => {
      if (NETWORK_LIBRARIES.includes(from) && usesValues && !['net', 'simweb'].includes(name))
        return 'Outbound connections go through net.';

      return names.includes('createHttpClient') && !['net', 'fetcher', 'alerts'].includes(name)
        ? 'Only fetcher and alerts open connections.'
        : null;
    }),

    sql: importRule(({ folder, name, path }, { from, names, usesValues }) => {
      if (['pg', 'sql-template-tag'].includes(from) && usesValues && name !== 'db')
        return 'The database is reached through db.';

      const isStorage = folder === 'packages' && path.includes('/src/storage/');

      return from === '@mannerly/db' && !isStorage && names.some((each) => SQL_BUILDERS.includes(each))
        ? "Use Prisma's client. SQL that it cannot express belongs in the package's storage/ folder."
        : null;
    }),
  },
};
