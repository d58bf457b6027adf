import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  // Files find each other by relative addresses, so one build serves under any path.
  base: './',
  plugins: [react()],
  // The service replaces this word in each answer.
  html: { cspNonce: 'CSP_NONCE' },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The policy allows no `data:` fonts.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    cssTarget: ['chrome123', 'firefox125', 'safari17.5'],
  },
  server: {
    // The service's own host name, so that its cookie counts here too.
    host: '127.0.0.1',
    proxy: {
      '^/(graphql|graphiql|cdn|consumer|docs|openapi)': {
        target: `http://127.0.0.1:${process.env.PORT ?? 4000}`,
        ws: true,
      },
    },
  },
});
