import { defineConfig } from 'vite';

/** The same pages as one module for the server, which loads it when it is first asked for a page. */
export default defineConfig({
  define: { 'process.env.NODE_ENV': '"production"' },
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: 'src/server/render.tsx',
    outDir: '../../dist/web/server',
    emptyOutDir: true,
    target: 'node20',
    license: { fileName: 'licences.txt' },
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
