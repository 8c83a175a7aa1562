import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte()],
  build: {
    target: 'safari17',
    // The content security policy takes fonts only from files.
    assetsInlineLimit: 0,
  },
});
