import { defineConfig } from "vite";

// `cargo xtask playground` knows the files of an earlier build by this stem.
const stem = "assets/ninja-safe-[hash]";
const output = { entryFileNames: `${stem}.js`, assetFileNames: `${stem}[extname]` };

export default defineConfig({
  base: "./",
  build: { emptyOutDir: false, modulePreload: false, rolldownOptions: { output } },
  worker: { rolldownOptions: { output } },
  preview: { host: "localhost" },
});
