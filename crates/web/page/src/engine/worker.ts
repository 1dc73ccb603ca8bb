import { initSync, open, Search, turnsLeft } from "../../engine/engine";
import { messageOf } from "../words";
import type { Answer, FromWorker, Opened, Puzzle, Reasons, ToWorker } from "./types";

function say(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function search(puzzle: Puzzle): void {
  const found = new Search(JSON.stringify(puzzle));
  const [way, map] = [found.way(), found.map()];
  const solved = { answer: JSON.parse(found.answer()) as Answer, way, map };
  say({ reply: { solved } }, [way.buffer, map.buffer]);
  say({ reply: { reasons: JSON.parse(found.reasons()) as Reasons } });
  found.free();
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.job === "load") {
    initSync({ module: data.module });
    return;
  }
  try {
    if (data.job === "search") {
      search(data.puzzle);
    } else if (data.job === "left") {
      say({ reply: { turns: turnsLeft(JSON.stringify(data.puzzle), data.from) ?? null } });
    } else {
      say({ reply: JSON.parse(open(JSON.stringify(data.input), data.bytes)) as Opened });
    }
    say("done");
  } catch (error) {
    const isTrap = error instanceof WebAssembly.RuntimeError;
    say({
      failure: isTrap ? "The solver stopped, most likely for lack of memory." : messageOf(error),
    });
  }
};
