import init from "../../engine/engine";
import url from "../../engine/engine_bg.wasm?url";

let compiled: WebAssembly.Module | undefined;

/** Compiles the engine once, for this thread and for every worker. */
export async function loadEngine(): Promise<void> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  // Not by streaming, which needs a media type that not every file host sends.
  compiled = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: compiled });
}

export function engineModule(): WebAssembly.Module {
  if (!compiled) throw new Error("the engine is not loaded");
  return compiled;
}
