import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Plugin, defineConfig } from 'vite';

const HASHED = 'assets/[name]-[hash]';
const SERVER = 'http://127.0.0.1:3000';

/** The server sends these copies to browsers that ask for gzip. */
const gzipCopies: Plugin = {
  name: 'gzip-copies',
  writeBundle({ dir = '' }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css)$/.test(file))) {
      writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name))));
    }
  },
};

/** Vite lists the licences of bundled scripts, but not of a font that a style sheet brings in. */
const fontLicence: Plugin = {
  name: 'font-licence',
  generateBundle() {
    const source = readFileSync(
      new URL('../../node_modules/@fontsource-variable/inter/LICENSE', import.meta.url),
    );
    this.emitFile({ type: 'asset', fileName: 'font-licence.txt', source });
  },
};

export default defineConfig({
  plugins: [gzipCopies, fontLicence],
  server: { proxy: { '/api/': SERVER } },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The content security policy allows no inline font.
    assetsInlineLimit: 0,
    license: { fileName: 'licences.txt' },
    rolldownOptions: {
      checks: { moduleLevelDirective: false },
      input: { app: 'index.html', sw: 'src/alerts/service-worker.ts', bot: 'src/styles/bot.css' },
      // These two are named by their address, so it must not change.
      output: {
        entryFileNames: ({ name }) => (name === 'sw' ? 'sw.js' : `${HASHED}.js`),
        assetFileNames: ({ names }) => (names.includes('bot.css') ? 'bot.css' : `${HASHED}[extname]`),
      },
    },
  },
});
