import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../../..");
/** What `cargo xtask playground --out` wrote. */
export const SITE = process.env.PLAYGROUND ?? join(ROOT, "target/playground");

const SUB_PATH = "/some/where/else/";
const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".txt": "text/plain",
  ".css": "text/css",
};

/** The plainest of file hosts: under a sub-path, with no special headers, and no type for wasm. */
export async function host(use: (url: string) => Promise<void>): Promise<void> {
  const server = createServer(({ url = "" }, response) => {
    const name = url.startsWith(SUB_PATH) ? url.slice(SUB_PATH.length) || "index.html" : "missing";
    readFile(join(SITE, name)).then(
      (bytes) =>
        response
          .setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream")
          .end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
  await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`);
  server.close().closeAllConnections();
}
