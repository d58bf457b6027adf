import { defineConfig } from 'vite';

// For browsers: one module with its libraries inside, so that it also runs without a bundler.
export default defineConfig({
  root: import.meta.dirname,
  build: {
    lib: { entry: 'index.ts', formats: ['es'], fileName: () => 'client.mjs' },
    outDir: '../../dist',
    emptyOutDir: false,
    reportCompressedSize: false,
  },
});
