import { defineConfig } from 'vite';

// Apart from the pages, which then build as quickly as without it. `src/app/tools/build-graphiql.mjs` runs it.
export default defineConfig({
  root: import.meta.dirname,
  base: './',
  worker: { format: 'es' },
  build: {
    emptyOutDir: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 5000,
    // Its packages are full of directives for React's compiler and server, which mean nothing here.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
