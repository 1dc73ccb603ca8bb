import { initSync } from ".";
import { messageOf } from "../words";
import { jobs, type ToWorker } from "./jobs";

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    initSync(data);
    return;
  }
  try {
    postMessage({ reply: await jobs[data.job](data.request) });
  } catch (error) {
    const isTrap = error instanceof WebAssembly.RuntimeError;
    postMessage({ failure: isTrap ? "It most likely ran out of memory." : messageOf(error) });
  }
};
